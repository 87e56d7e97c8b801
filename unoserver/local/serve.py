"""The whole service on one machine: it starts each part, and starts again any that ends."""

import errno
import os
import secrets
import shlex
import socket
import sys
import threading
from contextlib import ExitStack, suppress
from importlib.metadata import version
from pathlib import Path

import httpx

from unoserver import environment
from unoserver.failure import Failure
from unoserver.local.child import Child
from unoserver.local.data_folder import USES_OTHER_DATABASE, DataFolder, new_signing_key
from unoserver.local.database import given_url, migrate
from unoserver.local.own_backups import OwnBackups
from unoserver.local.postgres import running_postgres
from unoserver.roles import check_settings, refuse_a_pooler, set_up_django, stop_signal


def serve(host: str, port: int, folder: DataFolder) -> None:
    stop = stop_signal()
    os.environ["UNO_DATA_DIR"] = str(folder.path)
    check_settings()
    folder.check_is_whole()
    with folder.claimed(), ExitStack() as stack:
        _check_port(host, port)
        parts: dict[str, Child] = {}
        if not given_url():
            postgres = stack.enter_context(running_postgres(folder))
            folder.save("DATABASE_URL", postgres.url)
            parts["database"] = postgres.process
        if not environment.text("UNO_PUBLIC_URL"):
            environment.set_default("UNO_SECURE_COOKIES", "off")
        folder.secret("UNO_SECRET_KEY", lambda: secrets.token_urlsafe(50))
        folder.secret("UNO_SIGNING_KEY", new_signing_key)
        folder.secret("UNO_VAPID_KEY", new_signing_key)
        refuse_a_pooler()
        set_up_django()
        backups = OwnBackups(folder)
        migrate(backups.before_upgrade)
        folder.save(USES_OTHER_DATABASE, "yes" if given_url() else "")
        if given_url():
            folder.save("DATABASE_URL", "")

        roles = _start_roles(host, port)
        stack.callback(_stop_all, list(roles.values()))
        parts.update(roles)
        url = _url(host, port)
        if _becomes_ready(url, roles, stop):
            _announce(url, folder)
            threading.Thread(target=backups.keep_up, args=[stop], daemon=True).start()
        while not stop.wait(1):
            _restart_ended(parts)


def _check_port(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.inet_pton(family, host)
    except OSError:
        raise Failure(f"--host takes an IP address, such as 127.0.0.1, not {host!r}") from None
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Failure(f"port {port} is already in use; choose another with --port") from None
        raise Failure(f"cannot listen on {host} port {port}: {error.strerror}") from None


def _start_roles(host: str, port: int) -> dict[str, Child]:
    # -P keeps modules in the current folder from shadowing the installed ones.
    program = [sys.executable, "-P", "-m", "unoserver"]
    return {
        "web server": Child([*program, "web", "--host", host, "--port", str(port)]),
        "worker": Child([*program, "worker"]),
        "scheduler": Child([*program, "scheduler"]),
    }


def _stop_all(children: list[Child]) -> None:
    for child in children:
        child.ask_to_stop()
    for child in children:
        child.wait_until_stopped()


def _url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _becomes_ready(url: str, roles: dict[str, Child], stop: threading.Event) -> bool:
    with httpx.Client(trust_env=False) as client:
        while not stop.wait(0.05):
            for name, child in roles.items():
                if not child.running:
                    raise Failure(f"the {name} could not start; its error is above")
            with suppress(httpx.TransportError):
                if client.get(f"{url}/readyz").is_success:
                    return True
    return False


def _announce(url: str, folder: DataFolder) -> None:
    program = Path(sys.executable).with_name("uno-game-server")
    with suppress(ValueError):
        program = program.relative_to(Path.cwd())
    print(
        f"uno-game-server {version('uno-game-server')} is ready at {url}\n"
        f"  Play:          {url}\n"
        f"  Watch a game:  {shlex.quote(str(program))} demo --url {url}\n"
        f"  Try the API:   {url}/docs\n"
        f"  Data folder:   {folder.path}\n"
        "Ctrl-C stops it.",
        flush=True,
    )


def _restart_ended(parts: dict[str, Child]) -> None:
    for name, child in parts.items():
        if not child.running:
            print(f"The {name} ended. Starting it again.", file=sys.stderr, flush=True)
            child.wait_until_stopped()
            child.start()
