"""How often the sweep queues a task for the pushes that are due."""

import time
from datetime import datetime

from games.models import Delivery
from games.nudges import PUSH_TASK, queue_task

SOONEST_SECONDS = 1
# A delivery that a task has left due is waiting for its share, or for a worker to come back.
AGAIN_SECONDS = 10


class PushPacer:
    """Queues one task at a time, so that tasks do not pile up behind a slow receiver."""

    def __init__(self) -> None:
        self._queued_at = float("-inf")
        self._due_by: datetime | None = None

    def queue_if_due(self, now: datetime) -> None:
        waited = time.monotonic() - self._queued_at
        if waited < SOONEST_SECONDS:
            return
        due = Delivery.objects.filter(due_at__lte=now)
        if waited < AGAIN_SECONDS:
            due = due.filter(due_at__gt=self._due_by)
        if due.exists():
            queue_task(PUSH_TASK)
            self._queued_at, self._due_by = time.monotonic(), now


queue_pushes_if_due = PushPacer().queue_if_due
