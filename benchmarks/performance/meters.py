"""What processes use, read from Linux."""

import os
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def cpu_seconds(pid: int) -> float:
    """Of the process, and of the children that it has outlived."""
    # The id of its CPU clock, which counts nanoseconds where /proc counts hundredths.
    own = time.clock_gettime(~pid << 3 | 2)
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[13:15]
    return own + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def family(pid: int) -> Iterable[int]:
    yield pid
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            for child in (thread / "children").read_text().split():
                yield from family(int(child))


def cpu_by_role(roles: dict[str, int]) -> Counter[str]:
    used = Counter[str]()
    for role, root in roles.items():
        for pid in family(root):
            # One that has just ended is counted by its parent.
            with suppress(OSError):
                used[role] += cpu_seconds(pid)
    return used


def megabytes(root: int) -> float:
    """Of the process and its children. Pages that processes share are shared out among them."""
    kilobytes = 0
    for pid in family(root):
        with suppress(OSError, IndexError):
            kilobytes += int(
                Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]
            )
    return kilobytes / 1000
