"""Finding the tournaments that have something to do, and doing it.

Each step is a transaction that finds its own work, so a task may be late, repeated or killed.
"""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from games.tournaments import results, rounds, tables
from games.tournaments.models import PENDING, Pairing, Tournament
from unoserver import scheduler
from unoserver.database import clock
from unoserver.scheduler import Waiting
from unoserver.tasks import Task

ADVANCE_TASK = Task("games.advance_tournament", "games")
# How long a tournament that has been queued is left alone, and so what a lost task costs.
LEASE = timedelta(seconds=10)
_QUEUED_AT_ONCE = 100
# After this many it goes to the back of the queue, so that a large round holds up no timer.
_STEPS_A_TASK = 25


@scheduler.job_for(
    Waiting(Tournament.objects.all(), until="due_at"), Waiting(Pairing.objects.filter(PENDING))
)
def queue_tournaments() -> float:
    for tournament_id in _claim(clock.now()):
        ADVANCE_TASK.send(str(tournament_id))
    return scheduler.LOOK_SECONDS


@transaction.atomic
def _claim(now: datetime) -> list[UUID]:
    timed = Tournament.objects.filter(due_at__lte=now).values("pk")
    due = timed.union(Pairing.objects.filter(PENDING).values("tournament"))
    # A lease that runs too far ahead is from before the clock was set back.
    is_leased = Q(leased_until__gt=now, leased_until__lte=now + 2 * LEASE)
    free = Tournament.objects.filter(~is_leased, pk__in=due)
    unlocked = free.select_for_update(skip_locked=True, no_key=True)
    ids = list(unlocked.values_list("pk", flat=True)[:_QUEUED_AT_ONCE])
    Tournament.objects.filter(pk__in=ids).update(leased_until=now + LEASE)
    return ids


@ADVANCE_TASK
def advance(tournament_id: str) -> None:
    steps = (tables.make_next, results.score_some, rounds.go_on)
    row = Tournament.objects.filter(pk=tournament_id)
    for _ in range(_STEPS_A_TASK):
        if not any(step(UUID(tournament_id)) for step in steps):
            row.update(leased_until=None)
            return
    row.update(leased_until=clock.now() + LEASE)
    ADVANCE_TASK.send(tournament_id)
