"""Declaring a worker's task, and queueing it. A task is only a hint that something is due."""

import logging
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from unoserver.celery import app
from unoserver.database import readiness
from unoserver.logs import cause_of

logger = logging.getLogger(__name__)

_MOST_WAITING = 1000


class Task(NamedTuple):
    """As a decorator, it makes a function the task's work. Queueing needs only the `Task`."""

    name: str
    queue: str

    def __call__(self, work: Callable[..., None]) -> Callable[..., None]:
        def run(*arguments: str) -> None:
            # It logs its own failure, since Celery would log the exception's text.
            try:
                with suppress(readiness.WrongVersion):
                    readiness.require_version()
                    work(*arguments)
            except Exception:
                logger.exception("The task %s failed, and will be queued again.", self.name)

        app.task(run, name=self.name)
        return work

    def send(self, *arguments: str) -> None:
        app.send_task(self.name, arguments, queue=self.queue, ignore_result=True)

    def nudge(self, *arguments: str) -> None:
        """Send it from another thread, so that a hung broker never delays an answer."""
        try:
            _nudges().put_nowait((self, arguments))
        except queue.Full:
            logger.warning("Dropped a nudge: the broker is not keeping up.")


_Nudges = queue.Queue[tuple[Task, tuple[str, ...]]]


@cache
def _nudges() -> _Nudges:
    nudges = _Nudges(_MOST_WAITING)
    threading.Thread(target=_send_all, args=[nudges], name="nudges", daemon=True).start()
    return nudges


def _send_all(nudges: _Nudges) -> None:
    while True:
        task, arguments = nudges.get()
        try:
            task.send(*arguments)
        except Exception as error:
            logger.warning(
                "Dropped a nudge, which the scheduler will make good: %s", cause_of(error)
            )
