"""Players' reports, what moderators can do, and their pages in the admin."""
