"""Saying in the log why a game has been queued again and again in vain."""

import logging
from uuid import UUID

from games.audit.shuffle import SeededChance
from games.engine import game as engine
from games.engine.errors import LaterRelease
from games.play.due import bot_turns, timers
from games.store.snapshots import load

logger = logging.getLogger(__name__)

_SAID = "Game %s is not getting on: %s"


def report(game_id: UUID) -> None:
    """Try the game's next step without saving it, and log what stands in its way."""
    try:
        seen = load(game_id)
        if command := timers.due_command(seen) or bot_turns.due_move(seen):
            engine.apply(seen.table, command, SeededChance(str(game_id), seen.seed))
    except timers.ServerDown:
        logger.error(_SAID, game_id, "no web process can take a move in it, so its timers wait.")
    except LaterRelease:
        logger.error(_SAID, game_id, "it was made by a later release.")
    except Exception:
        logger.exception(_SAID, game_id, "its next step fails.")
    else:
        logger.error(_SAID, game_id, "no worker has saved its next step. See the workers' logs.")
