"""A clock that has run out, and the time that an outage took from it."""

from games.engine import time_limit
from games.engine.moves import Command, Move
from games.engine.table import HOST
from games.engine.timers import next_timer
from games.play import outages
from games.play.due import reminders
from games.store import schedule
from games.store.snapshots import Snapshot


class ServerDown(Exception):
    """Nobody can move, so no clock may run out. The sweep's lease brings the game back."""


def due_command(seen: Snapshot) -> Command | None:
    """Find what the clocks call for. Time is put right before any timer may fire."""
    if schedule.is_ahead_of_clock(seen):
        move = Move("clock_set_back", length_ms=seen.ahead)
        return Command(move, HOST, "system", seen.now - seen.ahead)
    return outage_to_make_up(seen) or _time_limit_to_extend(seen) or due_timer(seen)


def outage_to_make_up(seen: Snapshot) -> Command | None:
    """Look for lost time before a player can lose by it, and whenever the sweep woke the game."""
    table, timer = seen.table, next_timer(seen.table)
    if timer is None or not (
        timer.due_at <= seen.now or table.uno_window or seen.attempts or reminders.is_due(seen)
    ):
        return None
    if (lost := outages.time_lost(table.timed_from, seen.now, seen.id)) is None:
        raise ServerDown
    return Command(Move("outage", length_ms=lost), HOST, "system", seen.now) if lost else None


def _time_limit_to_extend(seen: Snapshot) -> Command | None:
    """Look for outages that the limit has missed, since someone moved before a worker came."""
    table = seen.table
    if not (table.dealt_at and table.ends_at and (table.ends_at <= seen.now or seen.attempts)):
        return None
    if (lost := outages.time_lost(table.dealt_at, seen.now, seen.id)) is None:
        raise ServerDown
    if (owed := lost - time_limit.made_up(table)) <= 0:
        return None
    return Command(Move("extend_time_limit", length_ms=owed), HOST, "system", seen.now)


def due_timer(seen: Snapshot) -> Command | None:
    if (timer := next_timer(seen.table)) and timer.due_at <= seen.now:
        return Command(timer.move, timer.seat, "timer", seen.now)
    return None
