"""What is measured of moves and timers."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import accumulate

from django.db.models import QuerySet
from prometheus_client import Counter, Gauge, Histogram
from prometheus_client.core import HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from games.store.models import Game
from games.store.models.counters import add_to_counters, counter_totals
from unoserver.database import clock
from unoserver.metrics import QUEUE_DEPTH, REGISTRY

# A game that has been queued this often in a row has been stuck for over a minute.
FAILING_AFTER = 5
LATENESS_BUCKETS = ("0.1", "0.5", "1.0", "5.0", "30.0", "300.0", "+Inf")

MOVE_SECONDS = Histogram("uno_move_seconds", "Time to answer a move.", registry=REGISTRY)
MOVES = Counter("uno_moves", "People's moves that were stored.", registry=REGISTRY)


def timer_fired(*seconds_late: float) -> None:
    """Count one timer, or several, by how late each was."""
    buckets = [next(it for it in LATENESS_BUCKETS if late <= float(it)) for late in seconds_late]
    counts = {f"late {it}": buckets.count(it) for it in set(buckets)}
    add_to_counters({**counts, "late sum": sum(seconds_late)})


class _TimerLateness(Collector):
    def collect(self) -> Iterator[Metric]:
        totals = counter_totals()
        so_far = accumulate(totals.get(f"late {bucket}", 0) for bucket in LATENESS_BUCKETS)
        yield HistogramMetricFamily(
            "uno_timer_lateness_seconds",
            "How long after its time a timer fired.",
            list(zip(LATENESS_BUCKETS, so_far, strict=True)),
            totals.get("late sum", 0),
        )


def _due_or_leased() -> QuerySet[Game]:
    # A lease lasts a minute at most, so this bound lets the index do the work.
    return Game.objects.filter(due_at__lte=clock.now() + timedelta(minutes=1))


REGISTRY.register(_TimerLateness())
QUEUE_DEPTH.labels("games").set_function(
    lambda: _due_or_leased().exclude(due_at__gt=clock.now(), attempts=0).count()
)
Gauge("uno_failing_games", "Games that no worker has got past.", registry=REGISTRY).set_function(
    lambda: _due_or_leased().filter(attempts__gte=FAILING_AFTER).count()
)
