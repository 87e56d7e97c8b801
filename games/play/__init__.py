"""Moves, events and streams; what falls due without a request; vacations and outages."""
