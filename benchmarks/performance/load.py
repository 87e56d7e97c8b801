"""The quiet players beside each abuse in turn, and alone between one and the next."""

import asyncio
from contextlib import closing

from benchmarks.connection import Connection
from benchmarks.performance import abuses, quiet
from benchmarks.performance.quiet import Quiet
from benchmarks.performance.report import Report, percentiles
from benchmarks.performance.service import Service, running_service

SMALL = {"seconds": 6}


async def _prepare(service: Service, name: str, seconds: int) -> abuses.Load:
    with closing(Connection(service.port)) as setup:
        return await abuses.ABUSES[name](service, setup, seconds)


def measure(report: Report, seconds: int = 15) -> None:
    alone, found = [], {}
    with running_service(**quiet.SETTINGS) as service:
        quiet.alone(service, 2)
        for name in abuses.ABUSES:
            alone.append(quiet.alone(service, seconds / 2))
            found[name] = quiet.beside(service, asyncio.run(_prepare(service, name, seconds)))
    idle, odd, even = (sum(it, Quiet()) for it in (alone, alone[1::2], alone[::2]))
    report.table(
        ["Load", "Move p50", "p99", "Timeouts", "Slowest bot", "Slowest push", "The stranger got"],
        [
            [
                name,
                *percentiles(it.moves),
                str(it.timeouts),
                *(f"{max(waits, default=0) * 1000:,.0f} ms" for waits in (it.replies, it.pushes)),
                said,
            ]
            for name, (it, said) in {"None": (idle, ""), **found}.items()
        ],
    )
    for name, (it, _) in found.items():
        what = f"A quiet move's p99 beside {name[0].lower()}{name[1:]}, to idle"
        report.target(what, it.p99 / idle.p99, 5, control=odd.p99 / even.p99)
    report.target("Quiet turns that timed out", sum(it.timeouts for it, _ in found.values()), 0)
