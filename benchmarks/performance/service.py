"""The service under measurement: `serve`, with its own settings and the rate limits on."""

import asyncio
import os
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import environ
from django.db import connection

from benchmarks.connection import BEHIND_A_PROXY
from benchmarks.performance import meters
from tests.support.server import Server

_ROLES = {
    "web": "unoserver web",
    "worker": "unoserver worker",
    "scheduler": "unoserver scheduler",
    "PostgreSQL": "postgres -D",
}
# Long enough for what goes on after an answer, such as a write or a task, to be counted.
_SETTLE_SECONDS = 0.05


@dataclass
class Cost:
    """It adds up over as many stretches as it is used for."""

    cpu: Counter[str] = field(default_factory=Counter)
    wal_bytes: int = 0
    seconds: float = 0
    # How long each request took.
    waits: list[float] = field(default_factory=list)

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(*(mine + getattr(other, name) for name, mine in vars(self).items()))

    def cpu_ms(self, role: str | None = None) -> float:
        return (self.cpu[role] if role else self.cpu.total()) * 1000 / len(self.waits)

    @property
    def wal(self) -> float:
        return self.wal_bytes / len(self.waits)


class Service:
    def __init__(self, server: Server, cursor: Any) -> None:
        self.server, self.port, self.cursor = server, server.port, cursor
        commands = server.processes()
        self.roles = {
            role: next(pid for pid, command in commands.items() if sign in command)
            for role, sign in _ROLES.items()
        }

    def value(self, sql: str, *parameters: object) -> Any:
        return self.cursor.execute(sql, parameters or None).fetchone()[0]

    def open_in_django(self) -> None:
        """Have this process's models read the service's database."""
        connection.close()
        url, engine = self.server.database_url, connection.settings_dict["ENGINE"]
        connection.settings_dict.update(environ.Env.db_url_config(url, engine=engine))

    @asynccontextmanager
    async def metering(
        self, cost: Cost, roles: dict[str, int] | None = None
    ) -> AsyncIterator[list[float]]:
        wal = "SELECT (pg_current_wal_insert_lsn() - '0/0')::bigint"
        wal_before, cpu_before = self.value(wal), meters.cpu_by_role(roles or self.roles)
        started = time.perf_counter()
        yield cost.waits
        cost.seconds += time.perf_counter() - started
        await asyncio.sleep(_SETTLE_SECONDS)
        cost.cpu += meters.cpu_by_role(roles or self.roles) - cpu_before
        cost.wal_bytes += self.value(wal) - wal_before


@contextmanager
def running_service(**settings: str) -> Iterator[Service]:
    # Games are read between requests, when holding up the event loop harms nothing.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), **BEHIND_A_PROXY, **settings) as server,
        server.cursor() as cursor,
    ):
        service = Service(server, cursor)
        assert service.value("SHOW fsync") == service.value("SHOW synchronous_commit") == "on"
        service.open_in_django()
        yield service
        connection.close()
