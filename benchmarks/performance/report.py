"""Tables, a chart, and each target beside the ratio that was measured."""

import os
import platform
import statistics
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rich import box
from rich.bar import Bar
from rich.console import Console
from rich.table import Table

_BAR_WIDTH = 40


class Target(NamedTuple):
    what: str
    ratio: float
    limit: float
    at_least: bool = False
    # The same ratio between two things that are identical.
    control: float | None = None

    @property
    def met(self) -> bool:
        return self.ratio >= self.limit if self.at_least else self.ratio <= self.limit


def percentiles(seconds: Sequence[float]) -> list[str]:
    """p50 and p99."""
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return [f"{cuts[at] * 1000:,.1f} ms" for at in (49, 98)]


class Report:
    def __init__(self, other: Path | None = None) -> None:
        """`other` is the folder of a checkout to compare this one with."""
        self.other = other
        self.targets: list[Target] = []
        self._console = Console(width=140, highlight=False, markup=False)

    def machine(self) -> None:
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        models = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
        model = next(models, platform.machine())
        self._console.print(f"{os.cpu_count()} cores, {model}, Python {platform.python_version()}")

    def table(self, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        table = Table(*heads, box=box.MARKDOWN)
        for row in rows:
            table.add_row(*row)
        self._console.print(table)

    def chart(self, title: str, groups: Mapping[str, Mapping[str, float]]) -> None:
        longest = max(value for bars in groups.values() for value in bars.values())
        grid = Table.grid(padding=(0, 1))
        for group, bars in groups.items():
            for number, (name, value) in enumerate(bars.items()):
                bar = Bar(longest, 0, value, width=_BAR_WIDTH, color=("green", "cyan")[number % 2])
                grid.add_row("" if number else group, name, f"{value:4.1f}", bar)
        self._console.print(title, grid)

    def target(
        self,
        what: str,
        ratio: float,
        limit: float,
        *,
        at_least: bool = False,
        control: float | None = None,
    ) -> None:
        self.targets.append(Target(what, ratio, limit, at_least, control))

    def verdicts(self) -> None:
        rows = [
            [
                it.what,
                f"{it.ratio:.3f}",
                f"{it.control:.3f}" if it.control else "",
                f"{'at least' if it.at_least else 'at most'} {it.limit:.3g}",
                "met" if it.met else "MISSED",
            ]
            for it in self.targets
        ]
        if rows:
            self.table(["Ratio", "Measured", "Control", "Target", ""], rows)
