"""Tournaments: every entrant plays in every round, at a new table, and scores by place."""
