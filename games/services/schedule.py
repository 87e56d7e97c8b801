"""What a worker will next have to do for a game, besides its timers, and when."""

from typing import NamedTuple

from django.conf import settings

from games.bots.timing import BotTurn, next_bot, once_people_have_had_time
from games.engine.forced import forced_move
from games.engine.moves import Move
from games.engine.table import SECOND, Table
from games.engine.timers import next_timer
from games.engine.view import view_of
from games.selectors.snapshots import Snapshot

_REMIND_WITH_PERCENT_LEFT = 20


class ForcedTurn(NamedTuple):
    due_at: int
    move: Move


def _patience() -> int:
    return settings.UNO_BOT_PATIENCE_SECONDS * SECOND


def bot_turn(table: Table) -> BotTurn | None:
    if not any(seat.played_by_bot for seat in table.seats):
        return None
    return next_bot(view_of(table, None), table.at, _patience(), table.timed_from)


def forced_turn(table: Table) -> ForcedTurn | None:
    if (move := forced_move(table)) is None:
        return None
    view = view_of(table, None)
    return ForcedTurn(
        once_people_have_had_time(view, table.at, _patience(), table.timed_from), move
    )


def reminder_at(table: Table, reminded_turn: int) -> int | None:
    if table.turn_deadline is None or reminded_turn == table.turns_begun:
        return None
    left = table.rules.turn_seconds * SECOND * _REMIND_WITH_PERCENT_LEFT // 100
    return table.turn_deadline - left


def due_at(table: Table, reminded_turn: int) -> int | None:
    turns = (next_timer(table), bot_turn(table), forced_turn(table))
    times = [*(turn.due_at for turn in turns if turn), reminder_at(table, reminded_turn)]
    return min((time for time in times if time is not None), default=None)


def is_ahead_of_clock(game: Snapshot) -> bool:
    """Say whether the clock has been set back by enough for the game's timers to follow it."""
    return game.ahead > SECOND and not game.table.over


def next_look(game: Snapshot, reminded_turn: int) -> int | None:
    """Say when a worker should next look at the game."""
    return game.now - game.ahead if is_ahead_of_clock(game) else due_at(game.table, reminded_turn)
