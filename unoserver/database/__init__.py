"""The connection to PostgreSQL. Each app keeps its own SQL."""
