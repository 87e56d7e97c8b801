"""The routes for all that comes before the deal."""
