"""The routes of the inbox, pushes and mail."""
