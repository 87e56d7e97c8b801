"""The commands that are about games: verify, audit, simulate, rotate-key and demo."""
