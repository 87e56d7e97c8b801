"""Seating a round for 1,000 entrants beside the quiet players, and a page of its standings."""

import asyncio
import time
from contextlib import closing
from statistics import median
from typing import NamedTuple

from benchmarks.connection import Connection
from benchmarks.performance import quiet
from benchmarks.performance.rally import guests
from benchmarks.performance.report import Report, percentiles
from benchmarks.performance.service import Service, running_service

_ENTRANTS, _FEW = 1000, 100
# Tables of two make the most games.
_TOURNAMENT = {"name": "Cup", "rounds": 1, "table_size": 2, "round_seconds": 86400}
_DEALT = """
    SELECT count(*) FROM tournaments_pairing JOIN games_game game ON game.id = game_id
    WHERE tournament_id = %s AND status = 'active'
"""
_IDLE_SECONDS = 6
_PAGES = 100


class Entered(NamedTuple):
    id: str
    organiser: str
    entrants: int


async def _enter(service: Service, counts: list[int]) -> list[Entered]:
    with closing(Connection(service.port)) as connection:
        organiser, *tokens = await guests(connection, 1 + max(counts))
        entered = []
        for count in counts:
            made = await connection.call("POST", "/tournaments", organiser, _TOURNAMENT)
            code = {"invite_code": made["invite_code"]}
            for token in tokens[:count]:
                await connection.call("POST", f"/tournaments/{made['id']}/join", token, code)
            entered.append(Entered(made["id"], organiser, count))
    return entered


async def _seat(service: Service, tournament: Entered) -> float:
    """Start it, and say how long it is until every table is dealt."""
    began = time.perf_counter()
    with closing(Connection(service.port)) as connection:
        await connection.call("POST", f"/tournaments/{tournament.id}/start", tournament.organiser)
    while service.value(_DEALT, tournament.id) < tournament.entrants // 2:
        await asyncio.sleep(0.25)
    return time.perf_counter() - began


async def _pages(service: Service, tournaments: list[Entered]) -> list[float]:
    """Give the median time of the first page of each one's standings. They take turns."""
    waits: list[list[float]] = [[] for _ in tournaments]
    with closing(Connection(service.port)) as connection:
        for _ in range(_PAGES):
            for it, own in zip(tournaments, waits, strict=True):
                began = time.perf_counter()
                await connection.call("GET", f"/tournaments/{it.id}/standings", it.organiser)
                own.append(time.perf_counter() - began)
    return [median(it) for it in waits]


def measure(report: Report) -> None:
    with running_service(**quiet.SETTINGS) as service:
        large, *small = asyncio.run(_enter(service, [_ENTRANTS, _FEW, _FEW]))
        for each in small:
            asyncio.run(_seat(service, each))
        before = quiet.alone(service, _IDLE_SECONDS)
        beside, seconds = quiet.beside(service, lambda: _seat(service, large))
        after = quiet.alone(service, _IDLE_SECONDS)
        many, few, control = asyncio.run(_pages(service, [large, *small]))
    idle = before + after
    report.table(
        ["A quiet move", "p50", "p99"],
        [["Idle", *percentiles(idle.moves)], ["During seating", *percentiles(beside.moves)]],
    )
    report.target(f"Seconds to seat and deal {_ENTRANTS:,} entrants", seconds, 60)
    what = "A quiet move's p99 meanwhile, to idle"
    report.target(what, beside.p99 / idle.p99, 5, control=after.p99 / before.p99)
    what = f"A page of standings at {_ENTRANTS:,} entrants, to {_FEW}"
    report.target(what, many / few, 1.1, control=control / few)
