"""What is measured. Nothing here is labelled with a game, a player or a card."""

from collections.abc import Iterator
from datetime import timedelta
from functools import lru_cache

from django.db.models import Count
from prometheus_client import Counter as CounterMetric
from prometheus_client import Histogram, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from games.models import Counter, Delivery, Game, clock
from games.models.counters import LATENESS_BUCKETS
from games.models.game import STATUSES
from players.models import Player
from unoserver.serving.metrics import REGISTRY

# A game that has been queued this often in a row has been stuck for over a minute.
FAILING_AFTER = 5

MOVE_SECONDS = Histogram("uno_move_seconds", "Time to answer a move.", registry=REGISTRY)
MOVES = CounterMetric("uno_moves", "People's moves that were stored.", registry=REGISTRY)


# Counting reads whole tables, so it is done once a minute however often it is asked for.
@lru_cache(maxsize=1)
def _census(minute: int) -> tuple[int, dict[str, int]]:
    return Player.objects.count(), dict(Game.objects.values_list("status").annotate(Count("pk")))


class _WholeService(Collector):
    def collect(self) -> Iterator[Metric]:
        totals, now = dict(Counter.objects.values_list("name", "value")), clock.now()
        so_far, buckets = 0.0, []
        for bucket in LATENESS_BUCKETS:
            so_far += totals.get(f"late {bucket}", 0)
            buckets.append((bucket, so_far))
        yield HistogramMetricFamily(
            "uno_timer_lateness_seconds",
            "How long after its time a timer fired.",
            buckets,
            totals.get("late sum", 0),
        )
        failed = totals.get("failed deliveries", 0)
        yield CounterMetricFamily("uno_failed_deliveries", "Pushes given up on.", failed)

        # A lease lasts a minute at most, so this bound lets the index do the work.
        soon = Game.objects.filter(due_at__lte=now + timedelta(minutes=1))
        depth = GaugeMetricFamily(
            "uno_queue_depth", "Work that is due and not done.", labels=["of"]
        )
        depth.add_metric(["games"], soon.exclude(due_at__gt=now, attempts=0).count())
        depth.add_metric(["pushes"], Delivery.objects.filter(due_at__lte=now).count())
        yield depth
        failing = soon.filter(attempts__gte=FAILING_AFTER).count()
        yield GaugeMetricFamily("uno_failing_games", "Games that no worker has got past.", failing)

        players, by_status = _census(clock.to_ms(now) // 60_000)
        yield GaugeMetricFamily("uno_players", "Accounts, guests among them.", players)
        games = GaugeMetricFamily("uno_games", "Games, by status.", labels=["status"])
        for status in STATUSES:
            games.add_metric([status], by_status.get(status, 0))
        yield games


REGISTRY.register(_WholeService())


def exposition() -> bytes:
    return generate_latest(REGISTRY)
