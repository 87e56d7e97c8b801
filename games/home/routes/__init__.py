"""The routes of a player's home screen."""
