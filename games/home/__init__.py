"""What reads across the features for one player: their games, changes, overview and export."""
