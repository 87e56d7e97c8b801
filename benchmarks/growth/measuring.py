"""Timing every request in both databases by turns, and listing the ratios."""

from datetime import timedelta
from statistics import median
from typing import NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from benchmarks.growth import requests
from benchmarks.growth.scene import Caller, Scene
from benchmarks.performance.report import Report
from players.models import Token
from unoserver.database.clock import Now

MOST_GROWTH = 2


class Side(NamedTuple):
    database: BaseDatabaseWrapper
    caller: Caller

    def use(self) -> Caller:
        connections[DEFAULT_DB_ALIAS] = self.database
        return self.caller


def measure(
    report: Report, scene: Scene, small: BaseDatabaseWrapper, large: BaseDatabaseWrapper, runs: int
) -> None:
    # The last is the control: the first again.
    sides = [Side(db, who) for who in (scene.newcomer, scene.veteran) for db in (small, large)]
    sides.append(sides[0])
    for side in sides:
        Token.objects.filter(pk=side.use().device).update(fresh_until=Now() + timedelta(days=1))
    asked = [requests.for_every_route(side.use()) for side in sides]
    rows, when_large = [], {}
    for name in asked[0]:
        turns = [
            [requests.send(side.use(), its[name]) for side, its in zip(sides, asked, strict=True)]
            for _ in range(runs)
        ]
        new, new_large, old, old_large, control = (
            median(it.seconds for it in side) for side in zip(*turns, strict=True)
        )
        when_large[name] = old_large
        statuses = " ".join(sorted({str(it.status) for turn in turns for it in turn}))
        ratios = (control / new, new_large / new, old / new, old_large / old)
        rows.append([name, statuses, f"{new * 1000:.1f}", *(f"{it:.2f}" for it in ratios)])
        if (growth := max(new_large / new, old_large / old)) > MOST_GROWTH:
            report.target(f"{name}, large to small", growth, MOST_GROWTH)
    heads = ["Newcomer,\nlarge/small", "Small, veteran/\nnewcomer", "Veteran,\nlarge/small"]
    report.table(["Request", "Status", "Newcomer,\nsmall, ms", "Control", *heads], rows)
    report.target("Requests that cost over twice as much when large", len(report.targets), 0)
    deep = when_large[requests.DEEP_PAGE] / when_large["GET leaderboard"]
    report.target(f"{requests.DEEP_PAGE}, to its first", deep, MOST_GROWTH)
