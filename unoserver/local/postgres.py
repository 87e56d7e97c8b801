"""A private PostgreSQL in the data folder: on loopback only, behind a generated password."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

import psycopg

from unoserver.failure import Failure
from unoserver.local.binaries import find_binaries
from unoserver.local.child import Child
from unoserver.local.data_folder import DataFolder, open_private, try_lock
from unoserver.local.database_user import as_database_user, can_reach

_START_SECONDS = 120


class Postgres(NamedTuple):
    url: str
    process: Child


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def major_version(folder: DataFolder) -> int | None:
    version = folder.path / "postgresql" / "data" / "PG_VERSION"
    return int(float(version.read_text())) if version.exists() else None


@contextmanager
def running_postgres(folder: DataFolder) -> Iterator[Postgres]:
    """Run the PostgreSQL of a folder that the caller has claimed, making it if need be."""
    home, log_path = folder.path / "postgresql", folder.path / "postgresql.log"
    major = major_version(folder)
    binaries = find_binaries(major)
    if major and "POSTGRES_PASSWORD" not in folder.saved_settings():
        raise Failure(f"{folder.path}/settings.json, with the database's password, is missing")
    password = folder.secret("POSTGRES_PASSWORD", secrets.token_hex)
    user = as_database_user(home)
    home.mkdir(mode=0o700, exist_ok=True)
    _hand_over(home, user)

    with ExitStack() as stack:
        log = stack.enter_context(open_private(log_path))
        lock = stack.enter_context(open_private(folder.path / "postgresql.lock"))
        handle = os.open(home, os.O_RDONLY)
        stack.callback(os.close, handle)
        _clear_earlier_run(home / "data", lock)

        seen_as = _path_for_user(home, handle, user)
        inherited = (handle, lock.fileno())
        options = {**user, "cwd": "/", "stdout": log, "stderr": log, "pass_fds": inherited}
        # With no valid locale, macOS starts a thread to look one up, and PostgreSQL then exits.
        options["env"] = {**os.environ, "LC_ALL": "C"}
        if not major and not _create(binaries, home, seen_as, password, options):
            raise Failure(f"could not create the database; see {log_path}")

        port = free_port()
        listen = ["-h", "127.0.0.1", "-p", str(port), "-k", ""]
        # Statements are kept out of the log, as they hold hands and seeds.
        quiet = ["-c", "log_min_error_statement=panic", "-c", "log_error_verbosity=terse"]
        process = Child(
            [str(binaries / "postgres"), "-D", str(seen_as / "data"), *listen, *quiet],
            stop_signal=signal.SIGINT,
            orphan_signal="QUIT",
            **options,
        )
        stack.callback(process.wait_until_stopped)
        stack.callback(process.ask_to_stop)
        url = f"postgresql://uno:{password}@127.0.0.1:{port}/postgres"
        if not _comes_up(url, process):
            raise Failure(f"PostgreSQL did not start; see {log_path}")
        yield Postgres(url, process)


def _hand_over(path: Path, user: dict[str, Any]) -> None:
    if "user" in user:
        os.chown(path, user["user"], user["group"], follow_symlinks=False)


def _path_for_user(home: Path, handle: int, user: dict[str, Any]) -> Path:
    if can_reach(home, user):
        return home
    # The parent folders are not ours to open up, so pass it the one folder that it needs.
    if (by_handle := Path(f"/proc/self/fd/{handle}")).exists():
        return by_handle
    raise Failure(f"PostgreSQL's user cannot enter {home.parent}; choose another with --data-dir")


def _clear_earlier_run(data: Path, lock: IO[bytes]) -> None:
    """Wait until no earlier PostgreSQL is left. Each of its processes inherits `lock`."""
    pid_file, started = data / "postmaster.pid", time.monotonic()
    asked = False
    while not try_lock(lock):
        waited = time.monotonic() - started
        if waited > 30:
            raise Failure(f"a PostgreSQL from an earlier run is still using {data}; stop it")
        if waited > 2 and not asked:
            with suppress(OSError, ValueError, IndexError):
                os.kill(int(pid_file.read_text().split()[0]), signal.SIGINT)
            asked = True
        time.sleep(0.05)
    # Its pid may be another process's by now, and PostgreSQL would take that for itself.
    pid_file.unlink(missing_ok=True)


def _create(
    binaries: Path, home: Path, seen_as: Path, password: str, options: dict[str, Any]
) -> bool:
    # Made under another name, so that an interrupted first start leaves no half of a database.
    shutil.rmtree(home / "new", ignore_errors=True)
    (home / "password").unlink(missing_ok=True)
    with open_private(home / "password") as file:
        file.write(password.encode())
    _hand_over(home / "password", options)
    initdb = [
        *(str(binaries / "initdb"), "-D", str(seen_as / "new"), "--username=uno"),
        *(f"--pwfile={seen_as}/password", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"),
    ]
    created = subprocess.run(initdb, check=False, **options).returncode == 0
    (home / "password").unlink()
    if created:
        (home / "new").rename(home / "data")
    return created


def _comes_up(url: str, process: Child) -> bool:
    give_up = time.monotonic() + _START_SECONDS
    while process.running and time.monotonic() < give_up:
        try:
            psycopg.connect(url, connect_timeout=2).close()
        except psycopg.OperationalError:
            time.sleep(0.05)
        else:
            return True
    return False
