"""Each role's memory while people and bots make a great many moves."""

import asyncio
from contextlib import closing

from benchmarks.connection import Connection
from benchmarks.performance import meters
from benchmarks.performance.bots import Person
from benchmarks.performance.report import Report
from benchmarks.performance.service import Service, running_service

SMALL = {"moves": 5000}
_PEOPLE, _READINGS = 12, 5
_MOVES = "SELECT count(*) FROM games_move WHERE type NOT IN ('create', 'join')"


async def _play_for_ever(port: int, bot: str) -> None:
    with closing(Connection(port)) as connection:
        while True:
            person = await Person.against(bot, connection)
            while person.game["status"] == "active":
                await (person.hear() if person.game["turn"] else person.move())


async def _readings(service: Service, moves: int) -> dict[int, list[float]]:
    bots = ["medium", "medium", "hard"] * (_PEOPLE // 3)
    people = [asyncio.create_task(_play_for_ever(service.port, bot)) for bot in bots]
    readings = {}
    for made in range(moves // _READINGS, moves + 1, moves // _READINGS):
        while service.value(_MOVES) < made:
            for failed in (await asyncio.wait(people, timeout=1))[0]:
                failed.result()
        readings[made] = [meters.megabytes(pid) for pid in service.roles.values()]
    for person in people:
        person.cancel()
    return readings


def measure(report: Report, moves: int = 100_000) -> None:
    with running_service() as service:
        readings = asyncio.run(_readings(service, moves))
    report.table(
        ["After this many moves", *service.roles],
        [[f"{made:,}", *(f"{it:.1f} MB" for it in sizes)] for made, sizes in readings.items()],
    )
