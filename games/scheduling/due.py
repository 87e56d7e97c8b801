"""What a worker does for a game as it falls due: timers, bots, forced moves and reminders.

A task carries only games' ids, so one that is late or repeated just finds nothing to do.
"""

from contextlib import suppress
from uuid import UUID

from django.db import transaction

from games.engine.errors import LaterRelease
from games.engine.table import SECOND
from games.engine.timers import next_timer
from games.errors import NotFound
from games.models import Game, counters
from games.models.clock import from_ms
from games.nudges import nudge
from games.scheduling import bot_turns, reminders, timers
from games.selectors.snapshots import Snapshot, load
from games.services import schedule, store

# After this many the game goes to the back of the queue, so that it holds up no other.
MOST_MOVES_PER_TASK = 20


def do_what_is_due(game_id: UUID) -> None:
    with suppress(NotFound, LaterRelease, timers.ServerDown):
        seen = load(game_id)
        for _ in range(MOST_MOVES_PER_TASK):
            # Decided outside the lock, so that a thinking bot keeps no person waiting.
            command = (
                timers.outage_to_make_up(seen) or timers.due_timer(seen) or bot_turns.due_move(seen)
            )
            if command is None and not seen.game.attempts and not reminders.is_due(seen):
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
                counters.timer_fired((seen.now - timer.due_at) / SECOND)
        nudge(game_id)


def _remind_and_end_lease(locked: Snapshot) -> None:
    reminded = reminders.send_if_due(locked)
    due = schedule.due_at(locked.table, reminded)
    Game.objects.filter(pk=locked.game.id).update(
        due_at=from_ms(due) if due else None, attempts=0, reminded_turn=reminded
    )
