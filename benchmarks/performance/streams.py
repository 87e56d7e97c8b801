"""What spectators cost, on streams and on long polls, and what idle streams cost."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, closing
from statistics import median
from typing import Any

from benchmarks.connection import Connection
from benchmarks.performance import copies, meters
from benchmarks.performance.rally import Rally, guests
from benchmarks.performance.report import Report
from benchmarks.performance.service import Cost, Service, running_service

SMALL = {"spectators": 100, "idle": 1000}


async def _until_idle(service: Service) -> None:
    while True:
        before = meters.cpu_by_role(service.roles).total()
        await asyncio.sleep(0.1)
        if meters.cpu_by_role(service.roles).total() - before < 0.02:
            return


async def _spectate(
    service: Service, count: int, moves: int, by_stream: bool
) -> tuple[Cost, list[float], list[float]]:
    """Give the moves' cost, how long the last spectator took to hear, and the moves unwatched."""

    async def poll(connection: Connection, path: str, token: str) -> Any:
        """Ask until it is answered. So many ask again at once that the lane refuses some."""
        while (answer := await connection.send("GET", path, token)).status == 503:
            refused.add(token)
            await asyncio.sleep(int(answer.headers["retry-after"]))
            refused.remove(token)
        assert answer.status == 200, answer.body
        return answer.body

    async def watch(token: str) -> None:
        with closing(Connection(service.port)) as connection:
            seq = game.seq
            if by_stream:
                await connection.open_stream(f"{game.path}/stream?after={seq}&include=game", token)
            while True:
                if by_stream:
                    await connection.hear()
                else:
                    path = f"{game.path}/events?after={seq}&include=game&wait=30"
                    if not (page := await poll(connection, path, token))["events"]:
                        continue
                    seq = page["seq"]
                heard.put_nowait(time.perf_counter())

    heard, cost, lasts, alone = asyncio.Queue[float](), Cost(), [], []
    refused: set[str] = set()
    with closing(Connection(service.port)) as mover:
        game = await Rally.between(await guests(mover, 2), mover, visibility="public")
        for _ in range(20):
            await asyncio.sleep(0.1)
            alone.append(await game.move(mover))
        watchers = [asyncio.create_task(watch(token)) async for token in _one_by_one(mover, count)]
        await asyncio.sleep(1)
        for _ in range(moves):
            await _until_idle(service)
            async with service.metering(cost) as waits:
                sent = time.perf_counter()
                waits.append(await game.move(mover))
                lasts.append([await heard.get() for _ in watchers][-1] - sent)
                # A long poll's cost includes asking again.
                await _until_idle(service)
                while refused:
                    await _until_idle(service)
    for watcher in watchers:
        watcher.cancel()
    return cost, lasts, alone


async def _one_by_one(connection: Connection, count: int) -> AsyncIterator[str]:
    for _ in range(count):
        yield (await guests(connection, 1))[0]


async def _idle(service: Service, count: int) -> list[float]:
    """Give the web server's memory before, and with both seats of each game on a stream."""
    made = await copies.make(service, count // 2, {})
    sizes = [meters.megabytes(service.roles["web"])]
    with ExitStack() as open_ones:
        for number in range(count):
            game, stream = made.game(number // 2), Connection(service.port)
            open_ones.enter_context(closing(stream))
            path = f"{game.path}/stream?after=0&include=game"
            await stream.open_stream(path, game.tokens[number % 2])
            await stream.hear()
        await asyncio.sleep(20)
        return [*sizes, meters.megabytes(service.roles["web"])]


def measure(report: Report, spectators: int = 1000, idle: int = 10_000) -> None:
    with running_service() as service:
        polls = asyncio.run(_spectate(service, spectators, 3, by_stream=False))
    with running_service() as service:
        streams = asyncio.run(_spectate(service, spectators, 30, by_stream=True))
    report.table(
        [
            f"{spectators:,} spectators",
            "CPU a move",
            "The last one hears",
            "The mover's answer",
            "The same with none",
        ],
        [
            [
                name,
                f"{cost.cpu_ms():,.0f} ms",
                *(f"{median(it) * 1000:,.1f} ms" for it in (lasts, cost.waits, alone)),
            ]
            for name, (cost, lasts, alone) in {"Streams": streams, "Long polls": polls}.items()
        ],
    )

    with running_service() as service:
        before, after = asyncio.run(_idle(service, idle))
    report.table(
        ["`web`", "Memory"],
        [["With no stream", f"{before:.0f} MB"], [f"With {idle:,}", f"{after:.0f} MB"]],
    )
    if idle >= 10_000:
        report.target(f"Memory with {idle:,} idle streams, to 400 MB", after / 400, 1)
