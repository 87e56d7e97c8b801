"""The faults of the fault run in which nothing is killed. Each lasts longer than a turn."""

import os
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import psycopg

from tests.support.clock import Clock

SECONDS = 7


@contextmanager
def small_disk(folder: Path) -> Iterator[None]:
    if os.geteuid():
        raise SystemExit("Mounting a small disk to fill needs root. Pass --no-disk to go without.")
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=500m", "uno-faults", folder], check=True)
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def _require_not_ready(cluster: Any) -> None:
    for url in cluster.urls:
        status = httpx.get(f"{url}/readyz", trust_env=False, timeout=8).status_code
        assert status == 503, f"/readyz gave {status} during a fault"


def fill_disk(cluster: Any) -> None:
    ballast = cluster.folder / "ballast"
    with ballast.open("wb", buffering=0) as file:
        try:
            # It is topped up, since PostgreSQL frees a little now and then.
            for _ in range(SECONDS * 10):
                with suppress(OSError):
                    while file.write(bytes(2**16)):
                        pass
                time.sleep(0.1)
            _require_not_ready(cluster)
        finally:
            ballast.unlink()
    # PostgreSQL stops if it cannot write its log.
    time.sleep(1)
    if not (postgres := cluster.parts["postgres"]).running:
        postgres.wait_until_stopped()
        postgres.start()


def freeze_postgres(cluster: Any) -> None:
    server = cluster.parts["postgres"].pid
    os.kill(server, signal.SIGSTOP)
    # Each of its processes has a group of its own.
    pids = subprocess.run(["pgrep", "-P", str(server)], capture_output=True).stdout.split()
    until = time.monotonic() + SECONDS
    try:
        _signal(pids, signal.SIGSTOP)
        _require_not_ready(cluster)
        time.sleep(max(0, until - time.monotonic()))
    finally:
        _signal([*pids, server], signal.SIGCONT)


def _signal(pids: list[Any], how: signal.Signals) -> None:
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(int(pid), how)


def step_clock(days: int, cluster: Any) -> None:
    with psycopg.connect(cluster.database_url, autocommit=True) as database:
        clock = Clock(database.cursor)
        clock.advance(days=days, server_down=True)
        time.sleep(SECONDS)
        clock.advance(days=-days, server_down=True)


HARDSHIPS = {
    "frozen": freeze_postgres,
    "clock ahead": partial(step_clock, 1),
    "full disk": fill_disk,
    "clock behind": partial(step_clock, -1),
}
