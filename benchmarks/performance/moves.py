"""A move that both seats hear on streams, from which they also learn what they may play."""

import asyncio
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from statistics import median

import orjson

from benchmarks.connection import Connection
from benchmarks.performance import planned, sides
from benchmarks.performance.planned import ENDLESS, PlannedGame
from benchmarks.performance.report import Report, percentiles
from benchmarks.performance.service import Cost, Service

SMALL = {"rounds": 20}
_GAMES, _STRETCH = 12, 10


class _Table:
    def __init__(self, game: PlannedGame, streams: list[Connection]) -> None:
        self._game, self._streams = game, streams

    @classmethod
    async def watched(cls, port: int, game: PlannedGame, open_ones: ExitStack) -> "_Table":
        table = cls(game, [open_ones.enter_context(closing(Connection(port))) for _ in game.tokens])
        for stream, token in zip(table._streams, game.tokens, strict=True):
            await stream.open_stream(f"{game.path}/stream?after=0&include=game", token)
        await table._hear()
        return table

    async def _hear(self) -> None:
        pages = [(await it.message()).partition(b"data: ")[2] for it in self._streams]
        self._seen = [orjson.loads(page)["game"] for page in pages]

    async def move(self, connection: Connection) -> float:
        seat = self._seen[0]["turn"]
        legal = [it for it in self._seen[seat]["me"]["legal_moves"] if "uno" not in it["type"]]
        move = {**legal[0], "uno": True} if legal[0]["type"] == "play" else legal[0]
        sent = time.perf_counter()
        await connection.move(self._game.path, self._game.tokens[seat], move)
        took = time.perf_counter() - sent
        await self._hear()
        return took


async def _stretch(service: Service, tables: list[_Table]) -> Cost:
    async def advance(connection: Connection, table: _Table) -> None:
        waits.extend([await table.move(connection) for _ in range(_STRETCH)])

    async with service.metering(cost := Cost()) as waits:
        await planned.for_each(service.port, tables, advance)
    return cost


async def _race(services: dict[str, Service], rounds: int) -> dict[str, list[Cost]]:
    tables, costs = {}, defaultdict[str, list[Cost]](list)
    with ExitStack() as open_ones:
        for name, service in services.items():
            games = await planned.new_games(service.port, _GAMES, ENDLESS, 0)
            tables[name] = [await _Table.watched(service.port, it, open_ones) for it in games]
            # It opens the connections, and prepares the statements.
            await _stretch(service, tables[name])
        for name, service in sides.in_turns(services, rounds):
            costs[name].append(await _stretch(service, tables[name]))
    return costs


def measure(report: Report, rounds: int = 100) -> None:
    with sides.running_sides(report.other) as services:
        costs = asyncio.run(_race(services, rounds))
    # Medians, so that a vacuum does not count against whichever it happens to meet.
    cpu = {
        role: {name: median(it.cpu_ms(role) for it in each) for name, each in costs.items()}
        for role in (None, "web", "PostgreSQL")
    }
    whole = {name: sum(each, Cost()) for name, each in costs.items()}
    report.table(
        ["A watched move", "CPU", "`web`'s", "PostgreSQL's", "WAL bytes", "A second", "p50", "p99"],
        [
            [
                name,
                *(f"{by_side[name]:.2f} ms" for by_side in cpu.values()),
                f"{it.wal:,.0f}",
                f"{len(it.waits) / it.seconds:,.0f}",
                *percentiles(it.waits),
            ]
            for name, it in whole.items()
        ],
    )
    sides.compare(report, "CPU of a watched move", cpu[None], 0.95)
