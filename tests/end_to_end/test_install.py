"""An install with only the runtime dependencies, and none of the tools that the tests bring."""

import subprocess
import sysconfig
import venv
from importlib.metadata import distribution, distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.api import OverHttp, User, seat
from tests.support.cluster import Cluster, needs
from tests.support.server import eventually

PROJECT = "uno-game-server"
ROOT = Path(__file__).parents[2]


def applying(lines, extra=""):
    requirements = [Requirement(line) for line in lines if not line.startswith("#")]
    return [it for it in requirements if not it.marker or it.marker.evaluate({"extra": extra})]


def runtime_distributions():
    """The names of what `pip install` of the project brings."""
    seen, wanted = set(), {(PROJECT, "")}
    while wanted:
        name, extra = found = wanted.pop()
        seen.add(found)
        for it in applying(distribution(name).requires or [], extra):
            wanted |= {(canonicalize_name(it.name), extra) for extra in ("", *it.extras)} - seen
    return {name for name, _ in seen}


def bare_python(folder):
    """Make an environment of links to those distributions, which needs no download."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    installed = sysconfig.get_path("purelib")
    for name in runtime_distributions():
        (found,) = distributions(name=name, path=[installed])
        for top in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
            (packages / top).symlink_to(Path(installed, top))
    return str(folder / "bin" / "python")


def test_requirements_txt_pins_all_that_is_needed():
    pinned = applying((ROOT / "requirements.txt").read_text().splitlines())
    assert runtime_distributions() - {canonicalize_name(it.name) for it in pinned} == {PROJECT}


@needs("redis-server")
def test_a_bot_moves_through_redis_with_only_the_runtime_dependencies(tmp_path):
    python = bare_python(tmp_path / "environment")
    assert subprocess.run([python, "-c", "import pytest"], capture_output=True).returncode == 1

    roles, command = ["web", "worker", "scheduler"], [python, "-P", "-m", "unoserver"]
    with Cluster(tmp_path, roles, command=command) as cluster:
        ada = User(OverHttp(cluster.urls[0])).sign_up()
        game = seat([ada], ["red-1 red-2 red-3", "red-4 blue-5 blue-6"], bots=["easy"])
        ada.move(game, "play", "red-1")
        eventually(lambda: ada.get(game)["top_card"] == "red-4")
