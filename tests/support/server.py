"""The real thing: `uno-game-server serve`, with its PostgreSQL, web server, worker and sweep."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

from tests.support.api import OverHttp, User, seat
from unoserver.local.data_folder import DataFolder
from unoserver.local.postgres import free_port

COMMAND = str(Path(sys.executable).with_name("uno-game-server"))
_TEST_SETTINGS = (
    *("DATABASE_URL", "CELERY_BROKER_URL", "DJANGO_SETTINGS_MODULE"),
    *("UNO_DATA_DIR", "UNO_SIGNING_KEY"),
)


def environment(**settings):
    return {**{k: v for k, v in os.environ.items() if k not in _TEST_SETTINGS}, **settings}


def run(*arguments, **settings):
    return subprocess.run(
        [COMMAND, *map(str, arguments)],
        env=environment(**settings),
        capture_output=True,
        text=True,
        timeout=240,
    )


def migrate(url):
    settings = {"DATABASE_URL": url, "UNO_DATA_DIR": os.devnull, "UNO_SIGNING_KEY": "02" * 32}
    migrated = run("manage", "migrate", **settings)
    assert migrated.returncode == 0, migrated.stderr


def eventually(condition, seconds=60):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "it never came to hold"
        time.sleep(0.05)
    return result


def _processes():
    listing = subprocess.check_output(
        ["ps", "-A", "-ww", "-o", "pid=,ppid=,stat=,args="], text=True
    )
    rows = [line.split(None, 3) for line in listing.splitlines()]
    return [(int(pid), int(parent), name) for pid, parent, state, name in rows if state[0] != "Z"]


def still_running(pids):
    return [name for pid, _, name in _processes() if pid in pids]


def _kill(pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


class Server:
    # The tests set it. A benchmark has none, and so measures a server as it is installed.
    template = None

    def __init__(self, folder, from_nothing=False, **settings):
        if from_nothing or "DATABASE_URL" in settings:
            self.template = None
        self.data, self.log = folder / "data", folder / "serve.log"
        self.port, self.settings = free_port(), settings
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        workers = [pid for pid, name in self.processes().items() if name.endswith(" worker")]
        self.process.terminate()
        # An idle Celery takes four seconds to see that it should stop. test_roles.py waits for it.
        _kill(workers)
        self.process.wait(60)

    def start(self):
        if self.template and not self.data.exists():
            self.template.copy_to(self.data)
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [COMMAND, "serve", "--port", str(self.port), "--data-dir", self.data],
                env=environment(**self.settings),
                cwd=self.log.parent,
                stdout=log,
                stderr=log,
            )
        try:
            eventually(lambda: self.url in self.log.read_text() or self.process.poll() is not None)
        except AssertionError:
            self.__exit__()
        assert self.process.poll() is None, self.log.read_text()

    def processes(self):
        """Its own and all that it started, as {pid: command}."""
        everything, found = _processes(), {self.process.pid: "serve"}
        for _ in range(3):
            found |= {pid: name for pid, parent, name in everything if parent in found}
        return found

    def kill_every_process(self):
        _kill(self.processes())
        self.process.wait()

    def guest(self):
        return User(OverHttp(self.url)).sign_up()

    def wait_for_the_worker(self):
        """`serve` is ready once its web server is, which on a busy machine is long before this."""
        ada = self.guest()
        game = seat([ada], ["red-1 red-2 red-3", "red-4 blue-5 blue-6"], bots=["easy"])
        ada.move(game, "play", "red-1")
        eventually(lambda: ada.get(game)["turn"] == 0)
        ada.move(game, "resign")

    @property
    def database_url(self):
        return DataFolder(self.data).saved_settings()["DATABASE_URL"]

    @contextmanager
    def cursor(self):
        with psycopg.connect(self.database_url, autocommit=True) as connection:
            yield connection.cursor()
