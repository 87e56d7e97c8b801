"""Queues every game that is due. It fires the timers, and makes good any task that was lost."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Case, F, Min, When

from games.models import Delivery, Game, clock
from games.notifications.pushes import SENDERS
from games.nudges import GAME_TASK, PUSH_TASK, queue_task
from games.scheduling.uptime import wake_some_games

LONGEST_PAUSE_SECONDS = 1.0
BATCH = 200
# Queueing a task costs as much as firing a timer, so in a rush games share one.
_TASKS_A_BATCH = 10
# How long a queued game is left alone, by the times that it has been queued in vain.
LEASE_SECONDS = (5, 10, 20, 40, 60)


def sweep() -> float:
    """Queue one batch, and say how many seconds the next can wait."""
    now = clock.now()
    claimed = _claim(now)
    each = max(1, len(claimed) // _TASKS_A_BATCH)
    for sent in range(0, len(claimed), each):
        try:
            queue_task(GAME_TASK, *map(str, claimed[sent : sent + each]))
        except Exception:
            # The games are not at fault, so they go first once the broker is back.
            Game.objects.filter(pk__in=claimed[sent:], attempts__gt=0).update(
                due_at=now, attempts=0
            )
            raise
    for _ in Delivery.objects.filter(due_at__lte=now).values_list("pk")[:SENDERS]:
        queue_task(PUSH_TASK)
    if len(claimed) == BATCH:
        return 0
    wake_some_games(now)
    soonest = Game.objects.filter(due_at__gt=now).aggregate(at=Min("due_at"))["at"]
    until = (soonest - now).total_seconds() if soonest else LONGEST_PAUSE_SECONDS
    return float(min(max(until, 0.02), LONGEST_PAUSE_SECONDS))


@transaction.atomic
def _claim(now: datetime) -> list[UUID]:
    due = Game.objects.filter(due_at__lte=now).order_by("due_at")
    unlocked = due.select_for_update(skip_locked=True, no_key=True)
    claimed = list(unlocked.values_list("pk", flat=True)[:BATCH])
    *earlier, last = (now + timedelta(seconds=seconds) for seconds in LEASE_SECONDS)
    lease = Case(*(When(attempts=n, then=end) for n, end in enumerate(earlier)), default=last)
    Game.objects.filter(pk__in=claimed).update(due_at=lease, attempts=F("attempts") + 1)
    return claimed
