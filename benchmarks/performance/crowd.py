"""Two services side by side, one with a hundred times the games. They take turns."""

import asyncio
import time
from collections import defaultdict
from random import Random

from benchmarks.connection import Connection
from benchmarks.performance import copies, planned
from benchmarks.performance.planned import ENDLESS, PlannedGame
from benchmarks.performance.report import Report
from benchmarks.performance.service import Cost, Service, running_service

# So few that a sweep which read every game could not hide behind the work on those that are due.
_DUE_AT_ONCE = 20


async def _moves(service: Service, games: list[PlannedGame], cost: Cost) -> None:
    async with service.metering(cost) as waits:
        await planned.play(service.port, games, 1, waits)


async def _lists(service: Service, games: list[PlannedGame], cost: Cost) -> None:
    async def my_turns(connection: Connection, game: PlannedGame) -> None:
        sent, token = time.perf_counter(), game.tokens[game.moves[0][0]]
        assert (await connection.call("GET", "/games?my_turn=true", token))["results"]
        waits.append(time.perf_counter() - sent)

    async with service.metering(cost) as waits:
        await planned.for_each(service.port, games, my_turns)


async def _sweep(service: Service, games: list[PlannedGame], cost: Cost) -> None:
    """The scheduler finds the games within a second, and a worker sets them back."""
    ids = [game.path.rpartition("/")[2] for game in games[:_DUE_AT_ONCE]]
    these = "id = ANY(%s::uuid[])"
    left = f"SELECT count(*) FROM games_game WHERE {these} AND due_at < now() + interval '1 hour'"
    service.cursor.execute(f"UPDATE games_game SET due_at = now() WHERE {these}", [ids])
    async with service.metering(cost) as waits:
        await asyncio.sleep(1.5)
        while service.value(left, ids):
            await asyncio.sleep(0.2)
        waits.append(0)


_KINDS = {"A move": _moves, "The my-turn list": _lists, f"A sweep of {_DUE_AT_ONCE} games": _sweep}


async def _compare(services: dict[int, Service], rounds: int) -> dict[tuple[str, int], Cost]:
    filled = {size: await copies.make(it, size, ENDLESS) for size, it in services.items()}
    for service in services.values():
        service.cursor.execute("CHECKPOINT")
    # No game is picked twice, so each request is for one that has not been touched.
    at_once = min(100, min(services) // (rounds + 1) // len(_KINDS))
    picked = {size: iter(Random(0).sample(range(size), min(services))) for size in services}
    costs = defaultdict[tuple[str, int], Cost](Cost)
    for number in range(rounds + 1):
        for name, kind in _KINDS.items():
            for size, service in services.items():
                games = [filled[size].game(next(picked[size])) for _ in range(at_once)]
                # The first round opens connections.
                await kind(service, games, costs[name, size] if number else Cost())
    return costs


def measure(report: Report, few: int = 10_000, many: int = 1_000_000, rounds: int = 12) -> None:
    with running_service() as small, running_service() as large:
        costs = asyncio.run(_compare({few: small, many: large}, rounds))
        size = large.value("SELECT pg_size_pretty(pg_database_size(current_database()))")
    report.table(
        ["CPU", f"{few:,} games", f"{many:,} games ({size})"],
        [[name, *(f"{costs[name, it].cpu_ms():.2f} ms" for it in (few, many))] for name in _KINDS],
    )
    for name in _KINDS:
        ratio = costs[name, many].cpu_ms() / costs[name, few].cpu_ms()
        report.target(f"{name} among {many:,} games, to {few:,}", ratio, 1.5)
