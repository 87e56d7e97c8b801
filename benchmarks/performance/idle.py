"""What `serve` costs while nobody plays: with no game, and with many that wait for a move."""

import asyncio
import time

from benchmarks.performance import copies, meters, sides
from benchmarks.performance.report import Report
from benchmarks.performance.service import Service

SMALL = {"seconds": 20}
# Until a worker has started, or PostgreSQL has written out what was added.
_SETTLE_SECONDS = 5


def _milliseconds_a_second(services: dict[str, Service], seconds: int) -> dict[str, list[float]]:
    """Give each role's CPU, and then the total. Idle servers can all be watched at once."""
    time.sleep(_SETTLE_SECONDS)
    before = {name: meters.cpu_by_role(it.roles) for name, it in services.items()}
    time.sleep(seconds)
    found = {}
    for name, service in services.items():
        used = meters.cpu_by_role(service.roles) - before[name]
        found[name] = [it * 1000 / seconds for it in (*map(used.get, service.roles), used.total())]
    return found


def measure(report: Report, seconds: int = 120, games: int = 10_000) -> None:
    with sides.running_sides(report.other) as services:
        found = {"no game": _milliseconds_a_second(services, seconds)}
        for service in services.values():
            asyncio.run(copies.make(service, games, {}, moves=0))
        found[f"{games:,} slow games"] = _milliseconds_a_second(services, seconds)
    report.table(
        ["CPU a second, idle", *services[sides.THIS].roles, "In all"],
        [
            [f"{name}, with {held}", *(f"{it:.1f} ms" for it in used)]
            for held, by_side in found.items()
            for name, used in by_side.items()
        ],
    )
    for held, by_side in found.items():
        totals = {name: used[-1] for name, used in by_side.items()}
        sides.compare(report, f"Idle CPU with {held}", totals, 1 / 3)
