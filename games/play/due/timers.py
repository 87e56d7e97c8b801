"""A clock that has run out, and the time that an outage took from it."""

import time

from games.engine import time_limit
from games.engine.moves import Command, Move
from games.engine.table import HOST, SECOND
from games.engine.timers import next_timer
from games.play import outages
from games.play.due import reminders
from games.play.outages import Downtime
from games.store import schedule
from games.store.snapshots import Snapshot

_LOOK_SECONDS, _LONGEST_WAIT_SECONDS = 0.05, outages.HEARTBEAT_MISSING_MS / SECOND


class ServerDown(Exception):
    """Nobody can move, so no clock may run out. The sweep's lease brings the game back."""


def due_command(seen: Snapshot, known: Downtime | None = None) -> Command | None:
    """Find what the clocks call for. Time is put right before any timer may fire.

    `known` is the downtime, if it was read after `seen` and goes back far enough.
    """
    if schedule.is_ahead_of_clock(seen):
        move = Move("clock_set_back", length_ms=seen.ahead)
        return Command(move, HOST, "system", seen.now - seen.ahead)
    return outage_to_make_up(seen, known) or _time_limit_to_extend(seen, known) or due_timer(seen)


def outage_to_make_up(seen: Snapshot, known: Downtime | None = None) -> Command | None:
    """Look for lost time before a player can lose by it, and whenever the sweep woke the game."""
    table, timer = seen.table, next_timer(seen.table)
    if timer is None:
        return None
    is_pressing = timer.due_at <= seen.now or table.uno_window
    if not (is_pressing or seen.attempts or reminders.is_due(seen)):
        return None
    lost = _time_lost(seen, table.timed_from, timer.due_at, known)
    if not (lost.total if is_pressing else lost.at_length):
        return None
    return Command(Move("outage", length_ms=lost.total), HOST, "system", seen.now)


def _time_limit_to_extend(seen: Snapshot, known: Downtime | None) -> Command | None:
    """Look for outages that the limit has missed, since someone moved before a worker came."""
    table = seen.table
    if not (table.dealt_at and table.ends_at and (table.ends_at <= seen.now or seen.attempts)):
        return None
    lost = _time_lost(seen, table.dealt_at, table.ends_at, known)
    made_up = time_limit.made_up(table)
    if (lost.total if table.ends_at <= seen.now else lost.at_length) <= made_up:
        return None
    move = Move("extend_time_limit", length_ms=lost.total - made_up)
    return Command(move, HOST, "system", seen.now)


def _time_lost(seen: Snapshot, since: int, deadline: int, known: Downtime | None) -> outages.Lost:
    """Add up the lost time. If the deadline has passed, wait for a heartbeat that is after it.

    Until then, the server may have gone down just before the player's time was up.
    """
    give_up = time.monotonic() + _LONGEST_WAIT_SECONDS
    while lost := (known or Downtime(since, [seen.id])).time_lost(since, seen.now, seen.id):
        if deadline > seen.now or (lost.known_until or deadline) >= deadline:
            return lost
        if time.monotonic() > give_up:
            break
        time.sleep(_LOOK_SECONDS)
        known = None
    raise ServerDown


def due_timer(seen: Snapshot) -> Command | None:
    if (timer := next_timer(seen.table)) and timer.due_at <= seen.now:
        return Command(timer.move, timer.seat, "timer", seen.now)
    return None
