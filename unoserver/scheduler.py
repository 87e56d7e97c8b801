"""The scheduler's loop. Features give it jobs, which find what is due and queue tasks for it."""

import logging
import threading
from collections.abc import Callable
from functools import cache
from math import inf
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from django.db import close_old_connections, connection
from django.db.models import QuerySet, Value

from unoserver.database import readiness
from unoserver.database.prepared import rows
from unoserver.logs import cause_of

logger = logging.getLogger(__name__)

T = TypeVar("T")
# It does a bounded amount of work, and says in how many seconds it may run again.
Job = Callable[[], float]

LOOK_SECONDS = 1.0
_RETRY_SECONDS = 1.0


class Waiting(NamedTuple):
    """Rows that wait for a job. An index must lead to them, as they are looked for each second."""

    rows: QuerySet[Any]
    # The column that says when a row falls due. With none, each is due at once.
    until: str | None = None

    def first_time(self) -> str:
        """Write the SQL for the time at which the first of them is due."""
        database: Any = connection.ops
        found = self.rows.values_list(self.until or Value(True)).order_by()
        select = database.compose_sql(*found.query.sql_with_params()).replace("%", "%%")
        if self.until:
            return f"(SELECT min(at) FROM ({select}) waiting (at))"
        return f"(SELECT now WHERE EXISTS ({select}))"


_jobs: dict[Job, tuple[Waiting, ...]] = {}


def job(run: Job) -> Job:
    """Run a job after each of its pauses. For one that must be prompt, use `job_for`."""
    return job_for()(run)


def job_for(*waiting: Waiting) -> Callable[[Job], Job]:
    """Run a job at the start, and then only while some of these rows are due."""

    def add(run: Job) -> Job:
        _jobs[run] = waiting
        _look_statement.cache_clear()
        return run

    return add


def run(stop: threading.Event, healthy: Callable[[], None]) -> None:
    """Run the jobs until told to stop, and call `healthy` while none of them is failing."""
    next_runs = dict.fromkeys(_jobs, 0.0)
    # These run whether or not they have rows: each at the start, and then any that has failed.
    unproven = set(_jobs)
    while not stop.wait(max(0, min(next_runs.values()) - monotonic())):
        if (waits := _attempt(seconds_until_due)) is None:
            stop.wait(_RETRY_SECONDS)
            continue
        looked_at = monotonic()
        for each, wait in waits.items():
            if wait > 0 and each not in unproven:
                next_runs[each] = max(next_runs[each], looked_at + min(wait, LOOK_SECONDS))
            elif next_runs[each] <= looked_at:
                if (pause := _attempt(each)) is None:
                    unproven.add(each)
                else:
                    unproven.discard(each)
                next_runs[each] = monotonic() + (_RETRY_SECONDS if pause is None else pause)
        if not unproven:
            healthy()


def seconds_until_due() -> dict[Job, float]:
    """Ask how long it is until each job has work, in one statement however many jobs there are."""
    ((now, *times),) = rows(_look_statement())
    return {
        each: (at - now).total_seconds() if at else inf
        for each, at in zip(_jobs, times, strict=True)
    }


@cache
def _look_statement() -> str:
    times = (", ".join(it.first_time() for it in waiting) or "now" for waiting in _jobs.values())
    return f"SELECT now, {', '.join(f'least({it})' for it in times)} FROM uno_now() now"


def _attempt(step: Callable[[], T]) -> T | None:
    try:
        readiness.require_version()
        return step()
    except readiness.WrongVersion:
        return None
    except Exception as error:
        # The database or the broker is down. Whatever is due will still be due.
        logger.error("The scheduler's job %s failed: %s", step.__name__, cause_of(error))
        close_old_connections()
        return None
