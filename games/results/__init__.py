"""What a finished game counts for: players' records, ratings and the leaderboard."""
