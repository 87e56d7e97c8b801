"""What a worker does for a game as it falls due: timers, bots, forced moves and reminders.

A task carries only games' ids, so one that is late or repeated just finds nothing to do.
"""

from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from django.db import transaction

from games.engine.errors import LaterRelease
from games.engine.moves import Command
from games.engine.table import SECOND
from games.engine.timers import next_timer
from games.play.due import bot_turns, reminders, timers
from games.play.due.tasks import BOTS_TASK
from games.play.metrics import timer_fired
from games.store import schedule, writing
from games.store.models import Game
from games.store.snapshots import Snapshot, load, lock
from unoserver.database.clock import from_ms
from unoserver.refusals import NotFound

# After this many the game goes to the back of the queue, so that it holds up no other.
MOST_MOVES_PER_TASK = 20


class _MovedOn(Exception):
    """Someone else has changed the game meanwhile, and has seen to what is due next."""


def do_what_is_due(
    game_id: UUID,
    bot_moves_here: Callable[[Snapshot], bool] = lambda seen: True,
    only_at_seq: int | None = None,
) -> None:
    """Do what is due. Where `bot_moves_here` says no, it has queued the bot's turn elsewhere."""
    with suppress(NotFound, LaterRelease, timers.ServerDown, _MovedOn):
        seen = load(game_id)
        if only_at_seq not in (None, seen.head.seq):
            return
        for _ in range(MOST_MOVES_PER_TASK):
            if seen.has_errands:
                seen = _after_errands(game_id)
            command = timers.due_command(seen)
            if command is None and bot_turns.is_due(seen) and not bot_moves_here(seen):
                return
            if (command := command or bot_turns.due_move(seen)) is None:
                _remind_and_end_lease(seen)
                return
            after = _carry_out(seen, command)
            if not schedule.is_due_at_once(after):
                return
            # It is read again for the time, which would otherwise stand still while bots think.
            seen = load(game_id)
        BOTS_TASK.nudge(str(game_id), str(seen.head.seq))


@transaction.atomic
def _after_errands(game_id: UUID) -> Snapshot:
    return lock(game_id)._replace(locked=False)


def _carry_out(seen: Snapshot, command: Command) -> Snapshot:
    def attempt(before: Snapshot) -> writing.Change:
        if before.head != seen.head:
            raise _MovedOn
        if command.move.type == "clock_set_back":
            before = before._replace(now=command.at, ahead=0)
        return writing.carry_out(before, command.move, command.seat, command.by)

    after = writing.change(seen, attempt).after
    if command.by == "timer" and (timer := next_timer(seen.table)):
        timer_fired((after.now - timer.due_at) / SECOND)
    return after


def _remind_and_end_lease(seen: Snapshot) -> None:
    was_early = seen.due_at and seen.due_at <= from_ms(seen.now)
    if not (seen.attempts or was_early or reminders.is_due(seen)):
        return
    with transaction.atomic():
        if (locked := lock(seen.id)).head != seen.head:
            raise _MovedOn
        reminded = reminders.send_if_due(locked)
        due = schedule.next_look(locked, reminded)
        Game.objects.filter(pk=locked.id).update(
            due_at=from_ms(due) if due else None, attempts=0, reminded_turn=reminded
        )
