"""This checkout beside another, and beside a second server of that other, which is the *control*.

Two identical servers differ by a few percent, so a ratio means only as much as it differs from
the control's. The other checkout's code runs with this one's packages. It may have other tables,
so a part that compares must not read a game through the models.
"""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import mean
from typing import TypeVar

from benchmarks.performance.report import Report
from benchmarks.performance.service import Service, running_service

T = TypeVar("T")

THIS, OTHER, CONTROL = "This checkout", "The other", "The other again"


def settings_of(other: Path | None, **settings: str) -> dict[str, dict[str, str]]:
    """Give what `running_service` takes for each side. With no other checkout there is one."""
    theirs = {**settings, "PYTHONPATH": f"{other}:{Path(__file__).with_name('other_checkout')}"}
    return {OTHER: theirs, THIS: settings, CONTROL: theirs} if other else {THIS: settings}


@contextmanager
def running_sides(other: Path | None, **settings: str) -> Iterator[dict[str, Service]]:
    sides = settings_of(other, **settings)
    with ExitStack() as running:
        yield {name: running.enter_context(running_service(**it)) for name, it in sides.items()}


def in_turns(sides: Mapping[str, T], rounds: int) -> Iterator[tuple[str, T]]:
    """Go through the sides forwards and backwards, so that none always follows the same one."""
    for number in range(rounds):
        yield from reversed(sides.items()) if number % 2 else sides.items()


def compare(report: Report, what: str, found: Mapping[str, float], limit: float) -> None:
    if OTHER in found:
        # To the mean of the two, or one server's bad luck could meet a target.
        ratio = found[THIS] / mean([found[OTHER], found[CONTROL]])
        control = found[CONTROL] / found[OTHER]
        report.target(f"{what}, to the other's", ratio, limit, control=control)
