"""What `/metrics` shows. Features add their own measures to the registry.

Nothing is labelled with a game, a player or a card.
"""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

ERRORS = Counter("uno_errors", "Answers with a 5xx status.", ["status"], registry=REGISTRY)
SHED = Counter(
    "uno_shed_requests", "Requests that a lane gave up on.", ["lane", "why"], registry=REGISTRY
)
LANE_WAIT = Histogram(
    "uno_lane_wait_seconds",
    "Time that a request waited for a thread.",
    ["lane"],
    buckets=(0.001, 0.01, 0.1, 0.5, 1, 2, 10),
    registry=REGISTRY,
)
OPEN_ANSWERS = Gauge(
    "uno_open_answers", "Streams, long polls and downloads under way.", ["kind"], registry=REGISTRY
)

QUEUE_DEPTH = Gauge("uno_queue_depth", "Work that is due and not done.", ["of"], registry=REGISTRY)
