"""The parts of the benchmark that need no peer, at a size that only shows that they still run."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.performance.report import Report
from tests.support.server import environment

SCRIPT = """
import asyncio
from unoserver.roles import set_up_django
set_up_django()
from benchmarks.performance import copies, floor, planned, service

async def run(it):
    floor.MOVES_EACH = 5
    game, waits = (await copies.make(it, 50, {})).game(7), []
    await planned.play(it.port, [game], 2, waits)
    cost = await floor.run(it)
    print(len(waits), len(cost.waits), cost.cpu_ms() > 0, cost.wal > 0)
    print(it.value("SELECT count(*) FROM games_move WHERE type NOT IN ('create', 'join')"))

with service.running_service() as it:
    asyncio.run(run(it))
"""


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads /proc")
def test_a_copied_game_can_be_played_and_pgbench_writes_real_moves():
    command, root = [sys.executable, "-c", SCRIPT], Path(__file__).parents[2]
    printed = subprocess.check_output(command, cwd=root, env=environment(), text=True)
    # Two moves over HTTP, and for each of four games one to copy and five by pgbench.
    assert printed.split() == ["2", "20", "True", "True", "26"]


def test_a_missed_target_is_called_missed(capsys):
    report = Report()
    report.target("over", 0.5004, 0.5)
    report.target("under", 0.9, 1, at_least=True)
    report.target("within", 0.49, 0.5)
    report.verdicts()
    rows = [line.split() for line in capsys.readouterr().out.splitlines() if "at " in line]
    assert [(row[1], row[-2]) for row in rows] == [
        ("over", "MISSED"),
        ("under", "MISSED"),
        ("within", "met"),
    ]
