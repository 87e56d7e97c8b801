"""The faults of the fault run in which nothing is killed. All but the gaps outlast a turn."""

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


def gap(seconds: int, cluster: Any) -> None:
    """Freeze every web process when a player has a second left, which they must then get back."""
    # These need Django, which is set up after this module is imported.
    from tests.support.api import OverHttp, User, id_of, seat
    from tests.support.server import eventually

    players = [User(OverHttp(cluster.urls[0])).sign_up() for _ in "12"]
    game = seat(players, ["red-1 red-2", "red-3 red-4"], rules={"turn_seconds": 4})
    groups = [os.getpgid(it.pid) for name, it in cluster.parts.items() if name.startswith("web")]
    with psycopg.connect(cluster.database_url, autocommit=True) as database:

        def ask(query: str) -> Any:
            return database.execute(query, [id_of(game)]).fetchall()[0][0]

        left = ask("SELECT turn_deadline - uno_now() FROM games_game WHERE id = %s")
        time.sleep(max(0, left.total_seconds() - 1))
        try:
            _signal([-it for it in groups], signal.SIGSTOP)
            deadline = ask("SELECT turn_deadline FROM games_game WHERE id = %s")
            time.sleep(seconds)
        finally:
            _signal([-it for it in groups], signal.SIGCONT)
        timeout = "SELECT min(at) FROM games_move WHERE game_id = %s AND type = 'timeout'"
        given_back = (eventually(lambda: ask(timeout)) - deadline).total_seconds()
    assert given_back >= seconds, f"a gap of {seconds} s gave back only {given_back:.1f} s"
    players[0].move(game, "resign")


GAPS = {f"gap of {seconds} s": partial(gap, seconds) for seconds in (2, 3, 5, 7, 9)}
HARDSHIPS = {
    **GAPS,
    "frozen": freeze_postgres,
    "clock ahead": partial(step_clock, 1),
    "full disk": fill_disk,
    "clock behind": partial(step_clock, -1),
}
