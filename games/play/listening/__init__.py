"""Streams and long polls on a game."""
