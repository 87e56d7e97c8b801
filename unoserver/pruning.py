"""Deleting what is no longer needed, a batch at a time. Each feature says what that is."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from unoserver import scheduler
from unoserver.database import clock

# It is given the time.
OldRows = Callable[[datetime], Iterable[QuerySet[Any]]]

PAUSE_SECONDS = 60
_BATCH = 2000
_finders: list[OldRows] = []


def old_rows(find: OldRows) -> OldRows:
    _finders.append(find)
    return find


def oldest(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Keep to the oldest batch of rows. Ids rise with time, so that needs no index on the time."""
    return rows.filter(pk__in=rows.order_by("pk").values("pk")[:_BATCH])


@scheduler.job
def prune() -> float:
    """Delete one batch of each kind of old row, and go on at once if there may be more."""
    now = clock.now()
    deleted = [
        rows.filter(pk__in=list(rows.values_list("pk", flat=True)[:_BATCH])).delete()[0]
        for find in _finders
        for rows in find(now)
    ]
    return 0 if max(deleted) >= _BATCH else PAUSE_SECONDS
