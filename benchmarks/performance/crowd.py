"""Three services take turns: one with a hundred times the games, and two that are alike."""

import asyncio
import time
from collections import defaultdict
from random import Random

from benchmarks.connection import Connection
from benchmarks.performance import copies, planned
from benchmarks.performance.planned import ENDLESS, PlannedGame
from benchmarks.performance.report import Report
from benchmarks.performance.service import Cost, Service, running_service

SMALL = {"few": 1000, "many": 100_000, "rounds": 3}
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


async def _compare(sizes: dict[Service, int], rounds: int) -> dict[tuple[str, Service], Cost]:
    filled = {it: await copies.make(it, size, ENDLESS) for it, size in sizes.items()}
    # No game is picked twice, so each request is for one that has not been touched.
    fewest = min(sizes.values())
    at_once = min(100, fewest // (rounds + 1) // len(_KINDS))
    picked = {it: iter(Random(0).sample(range(size), fewest)) for it, size in sizes.items()}
    costs = defaultdict[tuple[str, Service], Cost](Cost)
    for number in range(rounds + 1):
        for name, kind in _KINDS.items():
            for service in sizes:
                games = [filled[service].game(next(picked[service])) for _ in range(at_once)]
                # The first round opens connections.
                await kind(service, games, costs[name, service] if number else Cost())
    return costs


def measure(report: Report, few: int = 10_000, many: int = 1_000_000, rounds: int = 12) -> None:
    with running_service() as small, running_service() as large, running_service() as control:
        costs = asyncio.run(_compare({small: few, large: many, control: few}, rounds))
        size = large.value("SELECT pg_size_pretty(pg_database_size(current_database()))")
    cpu = {name: [costs[name, it].cpu_ms() for it in (small, large, control)] for name in _KINDS}
    report.table(
        ["CPU", f"{few:,} games", f"{many:,} games ({size})", f"{few:,} again"],
        [[name, *(f"{it:.2f} ms" for it in each)] for name, each in cpu.items()],
    )
    for name, (among_few, among_many, again) in cpu.items():
        what = f"{name} among {many:,} games, to {few:,}"
        report.target(what, among_many / among_few, 1.5, control=again / among_few)
