"""The bots that a game can ask for, by name."""

import logging
from random import Random

from games.bots.bot import Bot, Story, calling_uno, honest_plays
from games.bots.easy import EASY
from games.bots.hard.turn import HARD
from games.bots.medium import MEDIUM
from games.engine.moves import Move
from games.engine.view import Me, View

BOTS = {"easy": EASY, "medium": MEDIUM, "hard": HARD}
CATCH = Move("catch_uno")

logger = logging.getLogger(__name__)


class IllegalMove(Exception):
    """A bot chose a move that it may not make."""


def choose_move(name: str, view: View, random: Random, story: Story = ()) -> Move:
    return move_by(BOTS[name], view, random, story)


def move_by(bot: Bot, view: View, random: Random, story: Story = ()) -> Move:
    """Get a bot's move. If it fails, give a simple legal one, so that a bug stalls no game."""
    me = view.me
    assert me is not None
    if bot.catches and CATCH in me.legal_moves:
        return CATCH
    try:
        move = bot.take_turn(view, me, random, story)
        if (move._replace(uno=False) if move.type == "play" else move) not in me.legal_moves:
            raise IllegalMove
    except Exception as error:
        # Only the type: the message or the traceback could name cards.
        logger.error("A bot failed with %s, and made a simple move.", type(error).__name__)
        return _simple_move(view, me)
    return move


def _simple_move(view: View, me: Me) -> Move:
    others = [move for move in me.legal_moves if move.type != "play"]
    return calling_uno([*honest_plays(view, me), *others, *me.legal_moves][0], me)
