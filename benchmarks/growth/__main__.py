import argparse
import json
import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import environ
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from benchmarks import growth
from benchmarks.performance.report import Report
from unoserver.local.data_folder import DataFolder
from unoserver.local.database import connected
from unoserver.local.postgres import running_postgres
from unoserver.roles import set_up_django


def _open(url: str, name: str) -> BaseDatabaseWrapper:
    """Have this process's models use the database of this name, and migrate it."""
    database = connections.create_connection(DEFAULT_DB_ALIAS)
    usual = database.settings_dict
    database.settings_dict = (
        usual | environ.Env.db_url_config(url, usual["ENGINE"]) | {"NAME": name}
    )
    connections[DEFAULT_DB_ALIAS] = database
    call_command("migrate", verbosity=0)
    return database


def _prepare(url: str, saved: Path, sizes: dict[str, list[int]]) -> None:
    from benchmarks.growth import filling, scene

    with connected(url) as server:
        for name in sizes:
            server.execute(f"DROP DATABASE IF EXISTS {name}")
        server.execute("CREATE DATABASE small")
        first = _open(url, "small")
        made = scene.make()
        first.close()
        server.execute("CREATE DATABASE large TEMPLATE small")
    for name, size in sizes.items():
        database = _open(url, name)
        filling.fill(made, filling.Size(*size))
        for caller in (made.newcomer, made.veteran):
            scene.add_the_rest(caller)
        database.close()
    saved.write_text(json.dumps(made))


def _measure(url: str, saved: Path, runs: int) -> None:
    from benchmarks.growth import measuring
    from benchmarks.growth.scene import Caller, Scene

    report, databases = Report(), [_open(url, name) for name in ("small", "large")]
    scene = Scene(*(Caller(*it) for it in json.loads(saved.read_text())))
    report.machine()
    measuring.measure(report, scene, *databases, runs)
    report.verdicts()


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.growth", description=growth.__doc__)
    size = {"nargs": 2, "type": int, "metavar": ("GAMES", "PLAYERS")}
    about = "the veteran's finished games, and the other players (default: %(default)s)"
    parser.add_argument("--small", default=[500, 1000], help=about, **size)
    parser.add_argument("--large", default=[200_000, 500_000], help=about, **size)
    parser.add_argument("--runs", type=int, default=9, help="of each request; 0 only fills")
    parser.add_argument("--keep", type=Path, help="a folder for the databases, filled only once")
    given = parser.parse_args()

    # With those, no request is mostly a password's hash, and none queues a task.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    set_up_django()
    with ExitStack() as stack:
        folder = DataFolder(given.keep or Path(stack.enter_context(tempfile.TemporaryDirectory())))
        stack.enter_context(folder.claimed())
        url = stack.enter_context(running_postgres(folder)).url
        if not (saved := folder.path / "scene.json").exists():
            _prepare(url, saved, {"small": given.small, "large": given.large})
        if given.runs:
            _measure(url, saved, given.runs)


if __name__ == "__main__":
    main()
