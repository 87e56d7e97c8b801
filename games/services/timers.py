"""What a worker does for a game as it falls due: timers, bots, forced moves and reminders.

A task carries only games' ids, so one that is late or repeated just finds nothing to do.
"""

from contextlib import suppress
from random import Random
from uuid import UUID

from django.db import transaction

from games.bots.roster import BOTS, choose_move
from games.engine.moves import Command, Move
from games.engine.table import HOST, SECOND
from games.engine.timers import next_timer
from games.engine.view import view_of
from games.errors import NotFound
from games.models import Game
from games.models.clock import from_ms
from games.selectors.history import story_of_round
from games.selectors.snapshots import Snapshot, load
from games.services import inbox, metrics, schedule, store, uptime
from games.services.nudges import nudge

# After this many the game goes to the back of the queue, so that it holds up no other.
MOST_MOVES_PER_TASK = 20


class _ServerDown(Exception):
    """Nobody can move, so no clock may run out. The sweep's lease brings the game back."""


def do_what_is_due(game_id: UUID) -> None:
    with suppress(NotFound, _ServerDown):
        seen = load(game_id)
        for _ in range(MOST_MOVES_PER_TASK):
            # Decided outside the lock, so that a thinking bot keeps no person waiting.
            command = _outage(seen) or _due_command(seen)
            if command is None and not seen.game.attempts and not _reminder_is_due(seen):
                return
            with transaction.atomic():
                before = store.lock(game_id)
                if before.head != seen.head:
                    # Whoever moved meanwhile has seen to what is due next.
                    return
                if command is None:
                    _remind_and_end_lease(before)
                    return
                seen = store.carry_out(before, command.move, command.seat, command.by).after
            if command.by == "timer" and (timer := next_timer(before.table)):
                metrics.timer_fired((seen.now - timer.due_at) / SECOND)
        nudge(game_id)


def _outage(seen: Snapshot) -> Command | None:
    """Looked for before a timer or a reminder, and whenever it was the sweep that woke the game."""
    table, timer = seen.table, next_timer(seen.table)
    if timer is None or not (
        timer.due_at <= seen.now or seen.game.attempts or _reminder_is_due(seen)
    ):
        return None
    if (lost := uptime.time_lost(table.timed_from, seen.now)) is None:
        raise _ServerDown
    lost = min(lost, seen.now - table.timed_from)
    return Command(Move("outage", length_ms=lost), HOST, "system", seen.now) if lost else None


def _due_command(seen: Snapshot) -> Command | None:
    table, now = seen.table, seen.now
    if (timer := next_timer(table)) and timer.due_at <= now:
        return Command(timer.move, timer.seat, "timer", now)
    if (turn := schedule.bot_turn(table)) and turn.due_at <= now:
        story = story_of_round(seen, turn.seat) if BOTS[turn.bot].remembers else ()
        move = choose_move(turn.bot, view_of(table, turn.seat, for_bot=True), Random(), story)
        return Command(move, turn.seat, "bot", now)
    if (forced := schedule.forced_turn(table)) and forced.due_at <= now:
        return Command(forced.move, table.turn, "system", now)
    return None


def _reminder_is_due(seen: Snapshot) -> bool:
    due = schedule.reminder_at(seen.table, seen.game.reminded_turn)
    return due is not None and due <= seen.now


def _remind_and_end_lease(locked: Snapshot) -> None:
    table, reminded = locked.table, locked.game.reminded_turn
    if _reminder_is_due(locked):
        reminded = table.turns_begun
        inbox.post(locked, [(locked.people[table.turn].id, "deadline_near")])
    due = schedule.due_at(table, reminded)
    Game.objects.filter(pk=locked.game.id).update(
        due_at=from_ms(due) if due else None, attempts=0, reminded_turn=reminded
    )
