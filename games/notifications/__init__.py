"""Whom to tell of what, their inbox, and one file for each way of pushing to them."""
