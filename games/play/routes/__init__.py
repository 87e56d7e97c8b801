"""The routes for reading a game, moving in it and being away from it."""
