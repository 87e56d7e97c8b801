"""Thousands of turns run out at one instant, while people go on playing other games."""

import asyncio
from datetime import timedelta

from benchmarks.performance import copies, planned
from benchmarks.performance.planned import ENDLESS, PlannedGame
from benchmarks.performance.report import Report, percentiles
from benchmarks.performance.service import Service, running_service
from tests.support.clock import Clock

_FIRED = "SELECT value FROM games_counter WHERE name LIKE 'late %' AND name <> 'late sum'"
_LATENESS = "SELECT extract(epoch from at - %s)::float FROM games_move WHERE type = 'timeout'"
_TIMES_OUT = {"turn_seconds": 24 * 3600}


async def _some_moves(service: Service, games: list[PlannedGame], waits: list[float]) -> None:
    """About twenty a second, one at a time."""
    for game in games:
        await planned.play(service.port, [game], 1, waits)
        await asyncio.sleep(0.05)


async def _storm(service: Service, count: int) -> dict[str, list[float]]:
    people = await planned.new_games(service.port, 10, ENDLESS, 600)
    first = (await copies.make(service, count - 1, _TIMES_OUT)).first.path.rpartition("/")[2]
    deadline = service.value("SELECT turn_deadline FROM games_game WHERE id = %s", first)
    # As if the reminders had gone out, since the clock is about to jump past them.
    service.cursor.execute(
        "UPDATE games_game SET reminded_turn = (state->'turns_begun')::int, due_at = turn_deadline"
        " WHERE turn_deadline = %s",
        [deadline],
    )
    idle, meanwhile = list[float](), list[float]()
    for _ in range(5):
        await _some_moves(service, people, idle)

    ahead = deadline - service.value("SELECT now()") - timedelta(seconds=2)
    Clock(service.server.cursor).advance(seconds=ahead.total_seconds())
    await asyncio.sleep(2)
    while sum(fired for (fired,) in service.cursor.execute(_FIRED)) < count:
        await _some_moves(service, people, meanwhile)
    lateness = [seconds for (seconds,) in service.cursor.execute(_LATENESS, [deadline])]
    assert len(lateness) == count, "a timer fired twice"
    return {
        f"Lateness of {count:,} timers": lateness,
        f"A person's move meanwhile ({len(meanwhile):,}, none refused)": meanwhile,
        "A person's move beforehand": idle,
    }


def measure(report: Report, count: int = 10_000) -> None:
    with running_service() as service:
        found = asyncio.run(_storm(service, count))
    report.table(
        ["", "p50", "p99", "The worst"],
        [[name, *percentiles(it), f"{max(it) * 1000:,.1f} ms"] for name, it in found.items()],
    )
