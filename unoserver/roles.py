"""The three long-running processes. Each returns once it has been told to stop."""

import os
import pkgutil
import resource
import runpy
import signal
import threading
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import django
import psycopg

from unoserver import environment, features
from unoserver.database import pooling
from unoserver.failure import Failure
from unoserver.logs import JsonLines
from unoserver.role_health import Pulse, serve_health

_MOST_CONNECTIONS = 16384


def set_up_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "unoserver.settings")
    django.setup()


def check_settings() -> dict[str, Any]:
    """Read the settings apart from Django, so that a wrong one stops a command before it begins."""
    return runpy.run_path(str(Path(__file__).with_name("settings.py")))


def refuse_a_pooler() -> None:
    """Raise if nothing could listen for changes. A role also looks later, if it cannot tell now."""
    given = check_settings()
    with suppress(psycopg.Error):
        if fault := pooling.fault_in(given["DATABASE_URL"], given["UNO_LISTEN_DATABASE_URL"]):
            raise Failure(fault)


def _require_secrets() -> None:
    """Refuse to start without the keys. Made-up ones would differ from one process to the next."""
    for name in ("UNO_SECRET_KEY", "UNO_SIGNING_KEY"):
        if not environment.text(name):
            # It may only be misspelt.
            check_settings()
            raise Failure(f"{name} is not set; `uno-game-server rotate-key --print` makes a value")


def stop_signal() -> threading.Event:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stop.set())
    return stop


def _allow_open_files(wanted: int) -> None:
    """Raise the limit on open files, which is usually 1,024. Each waiting request takes one."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for limit in (wanted, hard, 10240):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, limit), hard))
            return


def run_web(host: str, port: int) -> None:
    _require_secrets()
    refuse_a_pooler()
    with suppress(ValueError):
        if ip_address(host).is_loopback:
            # Only a program on this machine can connect, and it is the operator's own proxy.
            environment.set_default("UNO_TRUSTED_PROXIES", "127.0.0.0/8 ::1")
    from granian import Granian
    from granian.constants import HTTPModes, Interfaces
    from granian.log import LogLevels

    _allow_open_files(2 * _MOST_CONNECTIONS)
    Granian(
        "unoserver.asgi:application",
        address=host,
        port=port,
        interface=Interfaces.ASGI,
        # Looking for HTTP/2 as well costs each open stream 12 kB. A proxy speaks it to browsers.
        http=HTTPModes.http1,
        backlog=_MOST_CONNECTIONS,
        backpressure=_MOST_CONNECTIONS,
        websockets=False,
        log_level=LogLevels.warning,
        workers_kill_timeout=10,
        log_dictconfig={"formatters": {name: {"()": JsonLines} for name in ("generic", "access")}},
        # Its own loader would let modules in the current folder shadow the installed ones.
    ).serve(target_loader=pkgutil.resolve_name)


def _set_up_role() -> None:
    refuse_a_pooler()
    set_up_django()
    from unoserver.database.base import DatabaseWrapper

    DatabaseWrapper.in_role = True


def run_worker(health_host: str = "127.0.0.1", health_port: int | None = None) -> None:
    _require_secrets()
    _set_up_role()
    from unoserver import workers

    raise SystemExit(workers.run(health_host, health_port))


def run_scheduler(health_host: str = "127.0.0.1", health_port: int | None = None) -> None:
    _set_up_role()
    pulse = Pulse()
    if health_port:
        serve_health(health_host, health_port, [pulse])
    from unoserver import scheduler

    features.load("jobs")
    scheduler.run(stop_signal(), pulse.beat)
