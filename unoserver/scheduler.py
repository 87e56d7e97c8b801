"""The scheduler's loop. Features give it jobs, which find what is due and queue tasks for it."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import close_old_connections

from unoserver.database import readiness

logger = logging.getLogger(__name__)

# It does a bounded amount of work, and says in how many seconds it should run again.
Job = Callable[[], float]

_RETRY_SECONDS = 1.0
_next_runs: dict[Job, float] = {}


def job(run: Job) -> Job:
    _next_runs[run] = 0
    return run


def run(stop: threading.Event, healthy: Callable[[], None]) -> None:
    """Run the jobs until told to stop, and call `healthy` while none of them is failing."""
    failing: set[Job] = set()
    while not stop.wait(max(0, min(_next_runs.values()) - time.monotonic())):
        for due in [it for it, at in _next_runs.items() if at <= time.monotonic()]:
            if (pause := _attempt(due)) is None:
                failing.add(due)
            else:
                failing.discard(due)
            _next_runs[due] = time.monotonic() + (_RETRY_SECONDS if pause is None else pause)
        if not failing:
            healthy()


def _attempt(due: Job) -> float | None:
    try:
        readiness.require_version()
        return due()
    except readiness.WrongVersion:
        return None
    except Exception as error:
        # The database or the broker is down. Whatever is due will still be due.
        logger.error("The scheduler's job %s failed: %s", due.__name__, error)
        close_old_connections()
        return None
