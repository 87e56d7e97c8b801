"""The ways to push, and the HTTP that they share."""
