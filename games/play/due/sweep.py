"""Queueing a task for every game that is due, which also makes good any task that was lost."""

from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Case, Min, Q, Value, When

from games.play.due import failing
from games.play.due.tasks import BOTS_TASK, REPLY_TASK, TIMERS_TASK
from games.play.due.uptime import end_stalls, wake_some_games
from games.play.due.urgency import ATTENDED
from games.play.metrics import FAILING_AFTER
from games.store.models import Game
from unoserver.database import clock
from unoserver.database.prepared import rows
from unoserver.tasks import Task

LONGEST_PAUSE_SECONDS = 1.0
BATCH = 500
# In a rush games share a task, which fires their timers together. With more in one, the
# database would be busy with it for long enough to hold up people's moves.
_TASKS_A_BATCH = 10
# How long a queued game is left alone, by the times that it has been queued in vain.
LEASE_SECONDS = (5, 10, 20, 40, 60)
# A full batch means a rush, in which a task waits its turn for longer than the first leases last.
_SHORTEST_LEASE_IN_A_RUSH = 20
_TASKS = {task.name: task for task in (REPLY_TASK, TIMERS_TASK, BOTS_TASK)}
_LEASE = f"""
    UPDATE games_game SET attempts = attempts + 1,
        due_at = (%(leases)s::timestamptz[])[least(attempts + 1, {len(LEASE_SECONDS)})]
    WHERE id = ANY(%(games)s)
"""


class _Claimed(NamedTuple):
    id: UUID
    seq: int
    attempts: int
    task: Task


def sweep() -> float:
    """Queue one batch, and say how many seconds the next can wait."""
    now = clock.now()
    end_stalls(now)
    claimed = _claim(now)
    tasks = _tasks_for(claimed)
    for sent, (task, games) in enumerate(tasks):
        try:
            task.send(*_arguments(task, games))
        except Exception:
            # The games are not at fault, so they go first once the broker is back.
            unsent = [game.id for _, games in tasks[sent:] for game in games]
            Game.objects.filter(pk__in=unsent, attempts__gt=0).update(due_at=now, attempts=0)
            raise
    for game in claimed:
        if game.attempts + 1 == FAILING_AFTER:
            failing.report(game.id)
    if len(claimed) == BATCH:
        return 0
    wake_some_games(now)
    soonest = Game.objects.filter(due_at__gt=now).aggregate(at=Min("due_at"))["at"]
    until = (soonest - now).total_seconds() if soonest else LONGEST_PAUSE_SECONDS
    return float(min(max(until, 0.02), LONGEST_PAUSE_SECONDS))


def _tasks_for(claimed: list[_Claimed]) -> list[tuple[Task, list[_Claimed]]]:
    """Sort games into tasks, the most urgent first."""
    timers = [game for game in claimed if game.task == TIMERS_TASK]
    each = max(1, len(timers) // _TASKS_A_BATCH)
    return [
        *((REPLY_TASK, [game]) for game in claimed if game.task == REPLY_TASK),
        *((TIMERS_TASK, timers[first : first + each]) for first in range(0, len(timers), each)),
        *((BOTS_TASK, [game]) for game in claimed if game.task == BOTS_TASK),
    ]


def _arguments(task: Task, games: list[_Claimed]) -> list[str]:
    return [*(str(game.id) for game in games), *([str(games[0].seq)] if task == BOTS_TASK else ())]


@transaction.atomic
def _claim(now: datetime) -> list[_Claimed]:
    # Only a bot's turn has no deadline.
    bots_turn = Q(status="active", turn_deadline=None)
    task = Case(
        When(bots_turn & ATTENDED, then=Value(REPLY_TASK.name)),
        When(bots_turn, then=Value(BOTS_TASK.name)),
        default=Value(TIMERS_TASK.name),
    )
    due = Game.objects.filter(due_at__lte=now).order_by("due_at")
    unlocked = due.select_for_update(skip_locked=True, no_key=True)
    found = unlocked.values_list("pk", "seq", "attempts", task)[:BATCH]
    claimed = [_Claimed(pk, seq, attempts, _TASKS[name]) for pk, seq, attempts, name in found]
    shortest = _SHORTEST_LEASE_IN_A_RUSH if len(claimed) == BATCH else 0
    leases = [now + timedelta(seconds=max(it, shortest)) for it in LEASE_SECONDS]
    rows(_LEASE, games=[game.id for game in claimed], leases=leases)
    return claimed
