"""A clock that has run out, and the time that an outage took from it."""

from games.engine.moves import Command, Move
from games.engine.table import HOST
from games.engine.timers import next_timer
from games.scheduling import reminders, uptime
from games.selectors.snapshots import Snapshot


class ServerDown(Exception):
    """Nobody can move, so no clock may run out. The sweep's lease brings the game back."""


def outage_to_make_up(seen: Snapshot) -> Command | None:
    """Look for lost time before a timer or a reminder, and whenever the sweep woke the game."""
    table, timer = seen.table, next_timer(seen.table)
    if timer is None or not (
        timer.due_at <= seen.now or seen.game.attempts or reminders.is_due(seen)
    ):
        return None
    if (lost := uptime.time_lost(table.timed_from, seen.now)) is None:
        raise ServerDown
    lost = min(lost, seen.now - table.timed_from)
    return Command(Move("outage", length_ms=lost), HOST, "system", seen.now) if lost else None


def due_timer(seen: Snapshot) -> Command | None:
    if (timer := next_timer(seen.table)) and timer.due_at <= seen.now:
        return Command(timer.move, timer.seat, "timer", seen.now)
    return None
