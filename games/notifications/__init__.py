"""Whom to tell of what: the inbox, pushes with a file for each channel, and digests by mail."""
