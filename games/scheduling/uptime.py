"""Knowing when players could not reach the server, so that nobody loses a turn to it.

The web processes beat, since it is they that take moves. Timers wait while the beat is missing.
"""

import logging
import threading
from datetime import datetime, timedelta

from django.conf import settings
from django.db import close_old_connections, transaction
from django.db.models.functions import Least

from games.models import Game, Heartbeat, Outage, clock, sql
from unoserver.database.prepared import rows

logger = logging.getLogger(__name__)

BEAT_SECONDS = 2
_WOKEN_PER_SWEEP = 100


def _is_outage(last_beat: datetime, now: datetime) -> bool:
    return now - last_beat > timedelta(seconds=settings.UNO_OUTAGE_SECONDS)


def keep_beating(stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            beat()
        except Exception as error:
            logger.error("The heartbeat failed: %s", error)
            close_old_connections()
        stop.wait(BEAT_SECONDS)


@transaction.atomic
def beat() -> None:
    heart, _ = Heartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": clock.now()}
    )
    now = clock.now()
    if _is_outage(heart.at, now):
        Outage.objects.create(started_at=heart.at, ended_at=now)
    heart.at = now
    heart.save()


def time_lost(since: int, now: int) -> int | None:
    """None while an outage is still going on."""
    found = rows(sql.OUTAGES, since=clock.from_ms(since))
    if any(_is_outage(last_beat, clock.from_ms(now)) for last_beat, end in found if end is None):
        return None
    spans = [(clock.to_ms(start), clock.to_ms(end)) for start, end in found if end]
    return sum(end - max(start, since) for start, end in spans)


@transaction.atomic
def wake_some_games(now: datetime) -> None:
    """So that they show their new deadlines soon. One that falls due first is seen to then."""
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
