"""Deleting what is no longer needed, a batch at a time. A game's history is never pruned."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet

from games.models import Delivery, Departure, IdempotencyKey, Notice, Outage, Stall, clock
from games.scheduling.idle_guests import IdleGuests
from players import upkeep

NOTICES_LAST = timedelta(days=90)
DELIVERIES_LAST = timedelta(days=7)
# Longer than any turn can be, with a whole year's vacation in it.
OUTAGES_LAST = timedelta(days=800)
_BATCH = 2000

_idle_guests = IdleGuests()


def prune() -> bool:
    """Delete one batch of each kind of old row. True if there may be more."""
    now = clock.now()
    old: list[QuerySet[Any]] = [
        IdempotencyKey.objects.filter(expires_at__lt=now),
        *upkeep.expired(now),
        _oldest(Delivery.objects.all()).filter(notice__created_at__lt=now - DELIVERIES_LAST),
        _oldest(Notice.objects.all()).filter(created_at__lt=now - NOTICES_LAST),
        Departure.objects.filter(at__lt=now - NOTICES_LAST),
        *(span.objects.filter(ended_at__lt=now - OUTAGES_LAST) for span in (Outage, Stall)),
    ]
    deleted = [
        rows.filter(pk__in=list(rows.values_list("pk", flat=True)[:_BATCH])).delete()[0]
        for rows in old
    ]
    return any([_idle_guests.prune(now), max(deleted) >= _BATCH])


def _oldest(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Keep to the oldest batch of rows. Ids rise with time, so that needs no index on the time."""
    return rows.filter(pk__in=rows.order_by("pk").values("pk")[:_BATCH])
