"""The parts of the benchmark that need no peer, at a size that only shows that they still run."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.performance import sides
from benchmarks.performance.report import Report
from tests.support.server import environment

ROOT = Path(__file__).parents[2]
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
    command = [sys.executable, "-c", SCRIPT]
    printed = subprocess.check_output(command, cwd=ROOT, env=environment(), text=True)
    # Two moves over HTTP, and for each of four games one to copy and five by pgbench.
    assert printed.split() == ["2", "20", "True", "True", "26"]


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads /proc")
def test_another_checkout_is_run_beside_this_one_and_twice(tmp_path):
    for package in ("games", "players", "unoserver"):
        shutil.copytree(ROOT / package, tmp_path / package)
    with (tmp_path / "games/play/routes/moves.py").open("a") as dearer:
        dearer.write("_cheap = _result\n")
        dearer.write("_result = lambda *it: sum(range(10**6)) and _cheap(*it)\n")
    script = (
        "from unoserver.roles import set_up_django; set_up_django()\n"
        "from benchmarks.performance import moves, report\n"
        f"moves.measure(it := report.Report({str(tmp_path)!r}), rounds=2)\n"
        "print(it.targets[0].ratio, it.targets[0].control)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment())
    ratio, control = map(float, printed.split()[-2:])
    assert ratio < 0.7 < control


def test_the_other_checkout_gets_none_of_this_ones_modules(tmp_path):
    (tmp_path / "players").mkdir()
    (tmp_path / "players" / "__init__.py").touch()
    script = "import importlib.util; print(importlib.util.find_spec('players.apps'))"
    theirs = environment(**sides.settings_of(tmp_path)[sides.OTHER])
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=theirs)
    assert printed.strip() == b"None"


def test_a_target_is_not_met_by_one_slow_server_of_the_two_that_are_alike():
    report = Report()
    sides.compare(report, "CPU", {sides.OTHER: 110, sides.THIS: 100, sides.CONTROL: 90}, 0.95)
    assert [(it.ratio, it.met) for it in report.targets] == [(1, False)]


def test_the_sides_take_turns_both_ways():
    assert "".join(name for name, _ in sides.in_turns(dict.fromkeys("abc"), 3)) == "abccbaabc"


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
