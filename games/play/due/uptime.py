"""Knowing when players could not move, so that nobody loses a turn to it.

Each web process writes a *heartbeat* for as long as it could take a move. Timers wait while the
heartbeat is missing, and the first one after a gap records that gap as an *outage*.
"""

import logging
import threading
import time
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import close_old_connections, transaction
from django.db.models import Q
from django.db.models.functions import Least

from games.notifications.models import Delivery
from games.play import outages
from games.play.models import Heartbeat, Outage, Stall
from games.store.models import Game
from unoserver import keys
from unoserver.database import clock, readiness
from unoserver.database.prepared import rows
from unoserver.logs import cause_of

logger = logging.getLogger(__name__)

BEAT_SECONDS = 1.0
_SHORTEST_PAUSE_SECONDS = 0.25
_SHORTEST_OUTAGE = timedelta(seconds=2)
_LONGEST_LEASE = timedelta(minutes=1)
_BEAT_ON_TIME = """
    UPDATE games_heartbeat SET at = now FROM uno_now() now
    WHERE at <= now AND at > now - %(gap)s RETURNING now
"""
_SOONEST_DUE = "SELECT min(due_at) FROM games_game WHERE due_at > %(now)s"
_WOKEN_PER_SWEEP = 100


def keep_beating(stop: threading.Event, last_refusal: Callable[[], float] | None = None) -> None:
    """Beat until told to stop. `last_refusal` gives when a move was last refused for overload."""
    unnoted = keys.at_hand()
    while not stop.is_set():
        pause = BEAT_SECONDS
        try:
            if not last_refusal or time.monotonic() - last_refusal() > BEAT_SECONDS:
                readiness.check()
                pause = beat()
                keys.note_in_force(unnoted)
                unnoted = {}
        except readiness.WrongVersion:
            # It has been logged.
            pass
        except Exception as error:
            logger.error("The heartbeat failed: %s", cause_of(error))
            close_old_connections()
        stop.wait(pause)


def beat() -> float:
    """Write a heartbeat, and say in how many seconds to write the next."""
    on_time = rows(_BEAT_ON_TIME, gap=_SHORTEST_OUTAGE)
    now = on_time[0][0] if on_time else _beat_after_a_gap()
    # A timer waits for the first heartbeat after its time, so that one should not be late.
    ((soonest,),) = rows(_SOONEST_DUE, now=now)
    until = (soonest - now).total_seconds() if soonest else BEAT_SECONDS
    return float(min(max(until, _SHORTEST_PAUSE_SECONDS), BEAT_SECONDS))


@transaction.atomic
def _beat_after_a_gap() -> datetime:
    heart, _ = Heartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": clock.now()}
    )
    now = clock.now()
    gap = now - heart.at
    if gap >= _SHORTEST_OUTAGE:
        # Waking every game for a quick restart would add an event to each.
        Outage.objects.create(started_at=heart.at, ended_at=now, all_woken=outages.is_brief(gap))
        _make_due(Q(attempts__gt=0, due_at__lt=now + _LONGEST_LEASE), now)
    elif gap.total_seconds() < -BEAT_SECONDS:
        logger.warning(
            "The database's clock has been set back by %.0f seconds.", -gap.total_seconds()
        )
        _follow_clock_back(now)
    heart.at = now
    heart.save()
    return now


def _make_due(which: Q, now: datetime) -> None:
    games = Game.objects.filter(which, due_at__gt=now)
    unlocked = games.select_for_update(skip_locked=True, no_key=True)
    Game.objects.filter(pk__in=unlocked.values("pk")).update(due_at=now)


def _follow_clock_back(now: datetime) -> None:
    """Bring what was stamped by the earlier clock back to the present."""
    for span in (Outage, Stall):
        span.objects.filter(ended_at__gt=now).update(
            started_at=Least("started_at", now), ended_at=now
        )
    Delivery.objects.filter(due_at__gt=now).update(due_at=now)
    _make_due(Q(updated_at__gt=now) | Q(attempts__gt=0), now)
    # It takes no time, but has the sweep wake the games that were locked just now.
    Outage.objects.create(started_at=now, ended_at=now)


@transaction.atomic
def end_stalls(now: datetime) -> None:
    """End the stall of each game whose lock is free again, and have its lost time made up."""
    stalls = Stall.objects.filter(ended_at=None)
    stalled = Game.objects.filter(pk__in=stalls.values("game"))
    free = stalled.select_for_update(skip_locked=True, no_key=True).values_list("pk", flat=True)
    if ids := list(free[:_WOKEN_PER_SWEEP]):
        stalls.filter(game__in=ids).update(ended_at=now)
        Game.objects.filter(pk__in=ids, due_at__isnull=False).update(due_at=now)


@transaction.atomic
def wake_some_games(now: datetime) -> None:
    """Make a batch of games due after an outage, so that they soon show their new deadlines."""
    outage = Outage.objects.filter(all_woken=False).select_for_update(skip_locked=True).last()
    if outage is None:
        return
    running = Game.objects.filter(due_at__isnull=False).order_by("pk")
    if outage.woken_up_to:
        running = running.filter(pk__gt=outage.woken_up_to)
    unlocked = running.select_for_update(skip_locked=True, no_key=True)
    ids = list(unlocked.values_list("pk", flat=True)[:_WOKEN_PER_SWEEP])
    Game.objects.filter(pk__in=ids).update(due_at=Least("due_at", now))
    outage.woken_up_to, outage.all_woken = max(ids, default=None), len(ids) < _WOKEN_PER_SWEEP
    outage.save()
