"""Totals that the workers keep in the database, for the metrics."""

from django.db import models

from unoserver.database.prepared import as_json, rows

_ADD = """
    INSERT INTO games_counter AS stored SELECT key, value::float8 FROM json_each_text(%(amounts)s)
    ON CONFLICT (name) DO UPDATE SET value = stored.value + excluded.value
"""


class Counter(models.Model):
    """A running total kept by the workers, for whichever web process is asked for metrics."""

    name = models.TextField(primary_key=True)
    value = models.FloatField()


def add_to_counters(amounts: dict[str, float]) -> None:
    # In one order, so that no two workers wait for each other's rows.
    rows(_ADD, amounts=as_json(dict(sorted(amounts.items()))))


def counter_totals() -> dict[str, float]:
    return dict(Counter.objects.values_list("name", "value"))
