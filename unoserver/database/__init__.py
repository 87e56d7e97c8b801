"""The connection to PostgreSQL, and all of the hand-written SQL that the service runs on it."""
