"""Serves the browser client, which is in games/static/games and uses only the public API."""
