"""The HTTP API. Each feature's file has its views, with their bodies, queries and answers."""
