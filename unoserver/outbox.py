"""Messages that wait in a table until a worker has sent them: pushes, digests and mailed codes.

A worker *claims* a row by moving its time on by a *lease*, so one that is killed loses nothing.
A row that fails is tried again later and later, and then given up.
"""

import random
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any, Generic, Self, TypeVar

from django.db import transaction
from django.db.models import F, Model, QuerySet

from unoserver import scheduler
from unoserver.database import clock
from unoserver.tasks import Task

Row = TypeVar("Row", bound=Model)

_TASK_SECONDS = 5
_LOOK_SECONDS = 1.0
# A row that a task has left due is waiting for its share, or for a worker to come back.
_AGAIN_SECONDS = 10
HELD_UP_FOR = timedelta(seconds=30)
_outboxes: list["Outbox[Any]"] = []


class NotSent(Exception):
    """For good, unless it is a `TryAgain`. The player can read the message."""

    # What the operator should look into, if the fault may be on this side.
    advice = ""

    def advising(self, advice: str) -> Self:
        self.advice = advice
        return self


class TryAgain(NotSent):
    def __init__(self, reason: str, not_within: int = 0) -> None:
        super().__init__(reason)
        self.not_within = not_within


class HeldUp(TryAgain):
    """The fault is on our side, and no message can go. They wait, however long it takes."""


class Outbox(ABC, Generic[Row]):
    """Its model has the columns `attempts` and `time_column`."""

    model: type[Row]
    task: Task
    # How many of a worker's threads it may hold, so that a slow receiver holds up nothing else.
    threads: int
    retry_seconds: tuple[int, ...]
    lease = timedelta(minutes=5)
    time_column = "due_at"
    # Whether its rows are still to be sent after a restore. No person may get one twice.
    outlasts_restore = False

    def __init__(self) -> None:
        self._senders = threading.BoundedSemaphore(self.threads)
        self._queued_at = float("-inf")
        self._due_by: datetime | None = None

    def register(self) -> None:
        """Have the scheduler look for what is due, and the workers send it."""
        _outboxes.append(self)
        scheduler.job_for(self.waiting())(self.queue_if_due)
        self.task(self.send_what_is_due)

    def is_on(self) -> bool:
        return True

    def waiting(self) -> scheduler.Waiting:
        """Say from when there may be something `due`."""
        return scheduler.Waiting(self.model._default_manager.all(), until=self.time_column)

    def due(self, now: datetime) -> QuerySet[Row]:
        """Find the rows that are due, in the order in which to send them."""
        return self.model._default_manager.filter(due_at__lte=now).order_by("due_at")

    def sendable(self, now: datetime) -> QuerySet[Row]:
        """Find those of them that this process may begin now."""
        return self.due(now)

    @abstractmethod
    def send(self, row: Row) -> None:
        """Send a claimed row and note that it went, or else `postpone` it or raise `NotSent`."""

    @abstractmethod
    def failed(self, row: Row, error: NotSent, again: bool) -> None:
        """Note a failure. Unless the row will be tried `again`, give it up."""

    def stored(self, row: Row) -> QuerySet[Row]:
        return self.model._default_manager.filter(pk=row.pk)

    def postpone(self, row: Row, until: datetime | None, **changes: object) -> None:
        """Put a claimed row back, as one that was not tried."""
        self.stored(row).update(**{self.time_column: until}, attempts=F("attempts") - 1, **changes)

    def queue_if_due(self) -> float:
        """Queue one task at a time, so that tasks do not pile up behind a slow receiver."""
        if self.is_on():
            due = self.due(now := clock.now())
            if self._due_by and time.monotonic() - self._queued_at < _AGAIN_SECONDS:
                due = due.exclude(pk__in=self.due(self._due_by).values("pk"))
            if due.exists():
                self.task.send()
                self._queued_at, self._due_by = time.monotonic(), now
        return _LOOK_SECONDS

    def send_what_is_due(self) -> None:
        """Send for a few seconds. With every thread busy, return at once: they come to the rest."""
        if not self.is_on() or not self._senders.acquire(blocking=False):
            return
        try:
            stop_at, has_help = time.monotonic() + _TASK_SECONDS, self.threads == 1
            while time.monotonic() < stop_at:
                with self.claimed() as row:
                    if row is None:
                        return
                    # One task is enough to start with, because each that finds more queues one.
                    if not has_help and (has_help := self.sendable(clock.now()).exists()):
                        self.task.nudge()
                    self._attempt(row)
        finally:
            self._senders.release()
        self.task.nudge()

    @contextmanager
    def claimed(self) -> Iterator[Row | None]:
        yield self.claim()

    @transaction.atomic
    def claim(self) -> Row | None:
        now = clock.now()
        for row in self.sendable(now).select_for_update(skip_locked=True, of=["self"])[:1]:
            leased = {self.time_column: now + self.lease}
            self.stored(row).update(**leased, attempts=F("attempts") + 1)
            return row
        return None

    @transaction.atomic
    def _hold_up(self, row: Row) -> None:
        """Have the others wait too, or a wrong password would be tried once for each of them."""
        now = clock.now()
        self.postpone(row, now + HELD_UP_FOR)
        others = self.due(now).select_for_update(skip_locked=True, of=["self"]).values("pk")
        held = self.model._default_manager.filter(pk__in=others)
        held.update(**{self.time_column: now + HELD_UP_FOR})

    def _attempt(self, row: Row) -> None:
        try:
            self.send(row)
        except HeldUp as error:
            self._hold_up(row)
            self.failed(row, error, again=True)
        except NotSent as error:
            # The row was read before this attempt was counted.
            waits = self.retry_seconds[row.serializable_value("attempts") :]
            if isinstance(error, TryAgain) and waits:
                # Spread out, or a receiver that comes back is met by all its retries at once.
                wait = timedelta(seconds=max(waits[0], error.not_within) * random.uniform(1, 1.2))
                self.stored(row).update(**{self.time_column: clock.now() + wait})
            self.failed(row, error, again=isinstance(error, TryAgain) and bool(waits))


def give_up_all(reason: str) -> int:
    """Give up the messages that wait in a restored database, and count them."""
    count = 0
    for outbox in (it for it in _outboxes if not it.outlasts_restore):
        for row in outbox.due(clock.now() + timedelta(days=36500)):
            outbox.failed(row, NotSent(reason), again=False)
            count += 1
    return count
