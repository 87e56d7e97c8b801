"""Totals that the workers keep in the database, for the metrics."""

from django.db import models

from games.models import sql
from unoserver.database.prepared import as_json, rows

LATENESS_BUCKETS = ("0.1", "0.5", "1.0", "5.0", "30.0", "300.0", "+Inf")


class Counter(models.Model):
    """A running total kept by the workers, for whichever web process is asked for metrics."""

    name = models.TextField(primary_key=True)
    value = models.FloatField()


def timer_fired(seconds_late: float) -> None:
    bucket = next(it for it in LATENESS_BUCKETS if seconds_late <= float(it))
    _add({f"late {bucket}": 1, "late sum": seconds_late})


def delivery_failed() -> None:
    _add({"failed deliveries": 1})


def _add(amounts: dict[str, float]) -> None:
    rows(sql.ADD_TO_COUNTERS, amounts=as_json(amounts))
