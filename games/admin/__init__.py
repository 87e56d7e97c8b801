"""The operators' pages. Importing them registers them."""

from games.admin import log, players, reports
from games.admin.games import GameAdmin

__all__ = ["GameAdmin", "log", "players", "reports"]
