"""Accounts and their tokens."""

# Importing it keeps the old paths of moved modules working.
import unoserver  # noqa: F401
