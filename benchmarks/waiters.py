"""What 5,000 long polls cost one web process, and how soon one of them hears of a move.

Run it with `.venv/bin/python -m benchmarks.waiters`, on Linux. Each waiter is a player of its own,
on a game of two, and asks again whenever its 30 seconds run out.
"""

import asyncio
import gc
import resource
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.connection import BEHIND_A_PROXY, Connection
from unoserver.roles import set_up_django

WAITERS, MOVES, WAIT_SECONDS = 5000, 200, 30
POSITION = {"hands": [["red-1", "red-2", "red-3"], ["blue-1"]], "top_card": "red-7"}

_CONNECTIONS = "SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'"


class Table(NamedTuple):
    path: str
    seq: int
    tokens: list[str]


async def make_tables(port: int, count: int) -> list[Table]:
    call, tables = Connection(port).call, []
    for _ in range(count):
        tokens = [(await call("POST", "/players", ""))["token"] for _ in range(2)]
        body = {"seats": 2, "visibility": "public", "position": POSITION}
        path = f"/games/{(await call('POST', '/games', tokens[0], body))['id']}"
        tables.append(Table(path, (await call("POST", f"{path}/join", tokens[1]))["seq"], tokens))
    return tables


async def keep_waiting(port: int, table: Table, token: str, heard: dict[str, float]) -> None:
    seq = table.seq
    with closing(Connection(port)) as connection:
        while True:
            path = f"{table.path}/events?after={seq}&wait={WAIT_SECONDS}"
            if (page := await connection.call("GET", path, token))["events"]:
                heard[token], seq = time.perf_counter(), page["seq"]


def web_megabytes(server: Any) -> float:
    """The granian worker, which is the larger of the web server's two processes."""
    pids = [pid for pid, name in server.processes().items() if "unoserver web" in name]
    pages = max(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids)
    return pages * resource.getpagesize() / 1e6


async def measure(server: Any, tables: list[Table], movers: list[Table], ramp: float) -> None:
    """The waiters arrive evenly over `ramp` seconds, and then each of `movers` gets a move."""
    heard: dict[str, float] = {}
    waiters, started = [], time.perf_counter()
    for number, table in enumerate(tables):
        for token in table.tokens:
            waiters.append(asyncio.create_task(keep_waiting(server.port, table, token, heard)))
        await asyncio.sleep(started + ramp * number / len(tables) - time.perf_counter())
    await asyncio.sleep(1)

    call, moves, move = Connection(server.port).call, [], {"type": "play", "card": "red-1"}
    for table in movers:
        sent = time.perf_counter()
        await call("POST", f"{table.path}/moves", table.tokens[0], move)
        moves.append((table.tokens[1], sent, time.perf_counter()))
        await asyncio.sleep(0.02)
    print(
        f"  {len(moves)} moves ended {time.perf_counter() - started:.0f} s after the first waiter"
    )
    await asyncio.sleep(1)

    with server.cursor() as cursor:
        (connections,) = cursor.execute(_CONNECTIONS).fetchone()
    print(f"  Waiters: {sum(not waiter.done() for waiter in waiters)}")
    print(f"  Web process: {web_megabytes(server):.0f} MB")
    print(f"  Database connections, of all roles together: {connections}")
    for label, start in (("was sent", 1), ("was answered", 2)):
        cuts = statistics.quantiles([(heard[it[0]] - it[start]) * 1000 for it in moves], n=100)
        print(f"  Heard after the move {label}: p50 {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms")
    for waiter in waiters:
        waiter.cancel()


async def measure_both(server: Any) -> None:
    parts = await asyncio.gather(*(make_tables(server.port, WAITERS // 4) for _ in range(2)))
    tables = [table for part in parts for table in part]
    print("While all are held, before any wait has run out:")
    await measure(server, tables, tables[:MOVES], ramp=WAIT_SECONDS * 0.6)
    await asyncio.sleep(2)
    print("While waits run out and are renewed, evenly:")
    await measure(server, tables, tables[MOVES : 3 * MOVES], ramp=WAIT_SECONDS)


def main() -> None:
    set_up_django()
    # Or this process's own pauses would be counted against the server.
    gc.disable()
    from tests.support.server import Server

    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4 * WAITERS), hard))
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), **BEHIND_A_PROXY) as server,
    ):
        asyncio.run(measure_both(server))


if __name__ == "__main__":
    main()
