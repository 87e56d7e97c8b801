"""Thousands of turns run out at one instant, while people go on playing other games."""

import asyncio
from collections import defaultdict
from contextlib import closing
from datetime import timedelta
from statistics import median

from benchmarks.connection import Connection
from benchmarks.performance import copies, sides
from benchmarks.performance.rally import Rally, guests
from benchmarks.performance.report import Report, percentiles
from benchmarks.performance.service import Cost, Service, running_service
from tests.support.clock import Clock

# Lateness is not in proportion to the count, so a small run has as many timers.
SMALL = {"rounds": 1}
_FIRED = "SELECT value FROM games_counter WHERE name LIKE 'late %' AND name <> 'late sum'"
_LATENESS = "SELECT extract(epoch from at - %s)::float FROM games_move WHERE type = 'timeout'"
_TIMES_OUT = {"turn_seconds": 24 * 3600}


async def _storm(service: Service, count: int, timers: Cost, people: list[float]) -> None:
    made = await copies.make(service, count - 1, _TIMES_OUT, moves=0)
    first = made.first.path.rpartition("/")[2]
    deadline = service.value("SELECT turn_deadline FROM games_game WHERE id = %s", first)
    # As if the reminders had gone out, since the clock is about to jump past them.
    service.cursor.execute(
        "UPDATE games_game SET reminded_turn = (state->'turns_begun')::int, due_at = turn_deadline"
        " WHERE turn_deadline = %s",
        [deadline],
    )
    with closing(Connection(service.port)) as connection:
        game = await Rally.between(await guests(connection, 2), connection)
        ahead = deadline - service.value("SELECT now()") - timedelta(seconds=2)
        Clock(service.server.cursor).advance(seconds=ahead.total_seconds())
        await asyncio.sleep(2)
        async with service.metering(timers) as lateness:
            while sum(fired for (fired,) in service.cursor.execute(_FIRED)) < count:
                people.append(await game.move(connection))
                await asyncio.sleep(0.05)
    fired = [seconds for (seconds,) in service.cursor.execute(_LATENESS, [deadline])]
    assert len(fired) == count, "a timer fired twice"
    lateness += fired


def measure(report: Report, count: int = 10_000, rounds: int = 4) -> None:
    timers, people = defaultdict[str, Cost](Cost), defaultdict[str, list[float]](list)
    for name, settings in sides.in_turns(sides.settings_of(report.other), rounds):
        with running_service(**settings) as service:
            asyncio.run(_storm(service, count, timers[name], people[name]))
    report.table(
        [
            *(f"{count:,} timers", "Late, p50", "The worst", "CPU each", "The worker's"),
            *("A person's move, p50", "p99"),
        ],
        [
            [
                name,
                *(f"{pick(it.waits):.1f} s" for pick in (median, max)),
                *(f"{it.cpu_ms(role):.2f} ms" for role in (None, "worker")),
                *percentiles(people[name]),
            ]
            for name, it in timers.items()
        ],
    )
    lateness = {name: median(it.waits) for name, it in timers.items()}
    sides.compare(report, f"Lateness of {count:,} timers at p50", lateness, 1 / 3)
