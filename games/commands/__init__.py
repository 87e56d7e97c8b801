"""The commands that are about games. `unoserver/cli.py` has their arguments."""
