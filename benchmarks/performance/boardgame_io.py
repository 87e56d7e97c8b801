"""boardgame.io with bgio-postgres, in a database of its own on the service's PostgreSQL."""

import asyncio
import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.performance import installing
from benchmarks.performance.planned import AT_ONCE
from benchmarks.performance.service import Cost, Service
from unoserver.local.postgres import free_port


@contextmanager
def _node(script: Path, *arguments: object) -> Iterator[subprocess.Popen[str]]:
    command, pipe = ["node", str(script), *map(str, arguments)], subprocess.PIPE
    environment = {**os.environ, "NODE_ENV": "production"}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:
        try:
            assert process.stdout and "ready\n" in process.stdout, f"{script.name} did not start"
            yield process
        finally:
            process.terminate()


class Matches:
    def __init__(self, peer: "BoardgameIo", players: subprocess.Popen[str]) -> None:
        self._peer, self._players = peer, players

    async def play(self, moves: int, cost: Cost) -> None:
        assert self._players.stdin and self._players.stdout
        async with self._peer.service.metering(cost, self._peer.roles) as waits:
            print(moves, file=self._players.stdin, flush=True)
            waits += json.loads(await asyncio.to_thread(self._players.stdout.readline))


class BoardgameIo:
    def __init__(self, service: Service, folder: Path, port: int, pid: int) -> None:
        self.service, self._folder, self._port = service, folder, port
        self.roles = {"web": pid, "PostgreSQL": service.roles["PostgreSQL"]}

    @contextmanager
    def matches(self, count: int, listeners: int) -> Iterator[Matches]:
        with _node(self._folder / "players.cjs", self._port, count, AT_ONCE, listeners) as players:
            yield Matches(self, players)


@contextmanager
def running_boardgame_io(service: Service) -> Iterator[BoardgameIo]:
    folder, port = installing.boardgame_io(), free_port()
    service.cursor.execute("CREATE DATABASE boardgame")
    url = service.server.database_url.rpartition("/")[0] + "/boardgame"
    with _node(folder / "server.cjs", url, port) as server:
        yield BoardgameIo(service, folder, port, server.pid)
