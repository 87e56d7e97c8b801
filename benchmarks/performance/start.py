"""From running `serve` to its saying that it is ready, which it does once /readyz answers."""

import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.performance.report import Report
from tests.support.server import Server

SMALL = {"times": 1}


def _seconds_to_ready(folder: Path) -> float:
    started = time.perf_counter()
    with Server(folder):
        return time.perf_counter() - started


def measure(report: Report, times: int = 3) -> None:
    first, again = [], []
    for _ in range(times):
        with tempfile.TemporaryDirectory() as folder:
            first.append(_seconds_to_ready(Path(folder)))
            again.append(_seconds_to_ready(Path(folder)))
    report.table(
        ["From `serve` to ready", "Making the database", "With one"],
        [[f"Median of {times}", f"{median(first):.1f} s", f"{median(again):.1f} s"]],
    )
