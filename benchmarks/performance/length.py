"""Whether a move costs more as its game grows, what an unchanged GET costs, and a game's size."""

import asyncio
import time
from statistics import median

from benchmarks.connection import Connection
from benchmarks.performance import planned
from benchmarks.performance.planned import ENDLESS, PlannedGame
from benchmarks.performance.report import Report
from benchmarks.performance.service import Cost, Service, running_service

SMALL = {"games": 12}
# One move of one game says little, so it is the twenty around it, in many games.
_AROUND = 20
_LOOKS = 4
_STORED = """
    SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables WHERE schemaname = 'public'
"""


async def _one_move_each(service: Service, games: list[PlannedGame]) -> Cost:
    async with service.metering(cost := Cost()) as waits:
        await planned.play(service.port, games, 1, waits)
    return cost


async def _unchanged_gets(service: Service, games: list[PlannedGame]) -> Cost:
    tags: dict[str, str] = {}

    async def read(connection: Connection, game: PlannedGame) -> None:
        tags[game.path] = (await connection.send("GET", game.path, game.tokens[0])).headers["etag"]

    async def look(connection: Connection, game: PlannedGame) -> None:
        known, sent = f"If-None-Match: {tags[game.path]}", time.perf_counter()
        assert (await connection.send("GET", game.path, game.tokens[0], None, known)).status == 304
        waits.append(time.perf_counter() - sent)

    await planned.for_each(service.port, games, read)
    async with service.metering(cost := Cost()) as waits:
        await planned.for_each(service.port, games * _LOOKS, look)
    return cost


async def _early_and_late(service: Service, report: Report, count: int, late: int) -> None:
    old = await planned.new_games(service.port, count, ENDLESS, late + _AROUND)
    await planned.play(service.port, old, late - _AROUND // 2, [])
    young, control = [await planned.new_games(service.port, count, ENDLESS, _AROUND) for _ in "ab"]
    rounds = [
        (
            await _one_move_each(service, young),
            await _one_move_each(service, old),
            await _unchanged_gets(service, old),
            await _one_move_each(service, control),
        )
        for _ in range(_AROUND)
    ]
    # Medians, so that a vacuum does not count against whichever it happens to meet.
    cpu = [median(cost.cpu_ms() for cost in costs) for costs in zip(*rounds, strict=True)]
    wal = [median(cost.wal for cost in costs) for costs in zip(*rounds, strict=True)]
    names = ("Move 10", f"Move {late}", "An unchanged GET")
    report.table(
        ["", "CPU", "WAL bytes"],
        [[name, f"{cpu[n]:.2f} ms", f"{wal[n]:,.0f}"] for n, name in enumerate(names)],
    )
    report.target(f"CPU at move {late}, to move 10", cpu[1] / cpu[0], 1.1, control=cpu[3] / cpu[0])
    report.target(f"WAL at move {late}, to move 10", wal[1] / wal[0], 1.1, control=wal[3] / wal[0])
    report.target(
        "CPU of an unchanged GET, to a move", cpu[2] / cpu[1], 1 / 3, control=cpu[3] / cpu[0]
    )


async def _whole_games(service: Service, report: Report, count: int) -> None:
    def stored() -> int:
        service.cursor.execute("VACUUM FULL")
        return int(service.value(_STORED))

    before, waits = stored(), list[float]()
    games = await planned.new_games(service.port, count, {}, 10_000)
    await planned.play(service.port, games, 10_000, waits)
    size = stored() - before
    report.table(
        ["A game to 500 points", "Moves", "Bytes stored", "A move"],
        [
            [
                f"Mean of {count}",
                f"{len(waits) / count:,.0f}",
                f"{size / count:,.0f}",
                f"{size / len(waits):,.0f}",
            ]
        ],
    )


def measure(report: Report, games: int = 40, late: int = 500) -> None:
    with running_service() as service:
        asyncio.run(_early_and_late(service, report, games, late))
        asyncio.run(_whole_games(service, report, games // 4))
