"""When a worker must next look at a game: for a timer, a bot, a forced move or a reminder."""

from games.engine.table import SECOND, Table
from games.engine.timers import act_by, next_timer
from games.store.server_moves import bot_turn, forced_turn
from games.store.snapshots import Snapshot
from unoserver.database.clock import to_ms

_REMIND_WITH_PERCENT_LEFT = 20


def reminder_at(table: Table, reminded_turn: int) -> int | None:
    """Say when most of this turn's time will have gone. A time limit can make that time short."""
    last_moment = act_by(table)
    if not (last_moment and table.turn_deadline) or reminded_turn == table.turns_begun:
        return None
    clock_started = table.turn_deadline - table.rules.turn_seconds * SECOND
    return last_moment - (last_moment - clock_started) * _REMIND_WITH_PERCENT_LEFT // 100


def due_at(table: Table, reminded_turn: int) -> int | None:
    turns = (next_timer(table), bot_turn(table), forced_turn(table))
    times = [*(turn.due_at for turn in turns if turn), reminder_at(table, reminded_turn)]
    return min((time for time in times if time is not None), default=None)


def is_ahead_of_clock(game: Snapshot) -> bool:
    """Say whether the clock has been set back by enough for the game's timers to follow it."""
    return game.ahead > SECOND and not game.table.over


def next_look(game: Snapshot, reminded_turn: int) -> int | None:
    """Say when a worker should next look at the game. An early look finds nothing, and waits on.

    The stored time is kept while it is at least half of the way there, since a move that leaves
    it alone writes to none of the games' indexes.
    """
    if is_ahead_of_clock(game):
        return game.now - game.ahead
    due = due_at(game.table, reminded_turn)
    if due and game.due_at and not game.attempts:
        stored = to_ms(game.due_at)
        if (game.now + due) / 2 < stored < due:
            return stored
    return due


def is_due_at_once(game: Snapshot) -> bool:
    return game.due_at is not None and to_ms(game.due_at) <= game.table.at
