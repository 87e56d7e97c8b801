"""All that comes before the deal: making a game, seats, invitations, quick match and rematches."""
