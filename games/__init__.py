"""The game, from its rules to its routes."""

# Importing it keeps the old paths of moved modules working.
import unoserver  # noqa: F401
