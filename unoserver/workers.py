"""A worker is one Celery process for each urgency of work, as Python's threads share one core."""

import gc
import multiprocessing
import os
import signal
import threading
import warnings
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any

from celery import bootsteps
from django.conf import settings
from django.db import Error, close_old_connections, connection

from unoserver.celery import app
from unoserver.role_health import Pulse, serve_health

_CHECK_SECONDS = 5


def run(health_host: str, health_port: int | None) -> int:
    """Run the processes until one ends or a signal comes, and give the status to exit with."""
    # `serve` may be run as root, and the broker carries only JSON, never pickle.
    warnings.filterwarnings("ignore", "You're running the worker with superuser")
    # Imported before the fork, so that the processes share the memory and the time that it takes.
    app.loader.import_default_modules()
    # A rush of timers keeps many objects alive, and collections would take a tenth of its time.
    gc.set_threshold(20_000)
    pulses = [Pulse() for _ in settings.WORKER_PROCESSES]
    fork = multiprocessing.get_context("fork")
    children = [
        fork.Process(target=_work, args=[*share, pulse], daemon=True)
        for share, pulse in zip(settings.WORKER_PROCESSES, pulses, strict=True)
    ]
    for child in children:
        child.start()

    def stop(*_: object) -> None:
        for child in children:
            child.terminate()

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, stop)
    if health_port:
        serve_health(health_host, health_port, pulses)
    wait([child.sentinel for child in children])
    stop()
    for child in children:
        child.join()
    return int(any(child.exitcode not in (0, -signal.SIGTERM) for child in children))


def _work(queues: list[str], threads: int, niceness: int, pulse: Pulse) -> None:
    os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()

    class Health(bootsteps.StartStopStep):
        """Celery starts it once the broker is connected, and stops it when that is lost."""

        requires = ("celery.worker.consumer.tasks:Tasks",)
        timer: Any = None

        def start(self, consumer: Any) -> None:
            # Through the pool, so that a worker whose threads are all stuck is not healthy.
            check = (consumer.pool.executor.submit, (_check_database, pulse))
            consumer.timer.call_after(0, *check)
            self.timer = consumer.timer.call_repeatedly(_CHECK_SECONDS, *check)

        def stop(self, consumer: Any) -> None:
            if self.timer:
                self.timer.cancel()

    app.steps["consumer"].add(Health)
    worker = app.Worker(
        queues=queues,
        pool="threads",
        concurrency=threads,
        quiet=True,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    worker.start()
    raise SystemExit(worker.exitcode)


def _check_database(pulse: Pulse) -> None:
    close_old_connections()
    with suppress(Error):
        connection.ensure_connection()
        if connection.is_usable():
            pulse.beat()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
