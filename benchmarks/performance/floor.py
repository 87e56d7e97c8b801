"""The statements of one real move, run again and again by pgbench with no server in front."""

import asyncio
import re
import tempfile
import uuid
from datetime import datetime
from pathlib import Path
from typing import Any
from unittest.mock import patch

from django.db import connection
from django.test import Client, override_settings

from benchmarks.performance import planned
from benchmarks.performance.planned import AT_ONCE, ENDLESS, PlannedGame
from benchmarks.performance.service import Cost, Service
from unoserver.local.binaries import find_binaries

MOVES_EACH = 1500
# What has to differ each time: the key, the numbers of the move and its events, and the deadline.
_EACH_TIME = "\\set key random(1, 1e18)\n\\set first_seq :first_seq + 10\n\\set ahead :ahead + 10\n"
_CHANGES = {
    "SELECT id, seq, public": "SELECT id, seq + :ahead, public",
    "%(key)s IS NOT NULL": "true",
    "%(stored_seq)s": "%(seq)s",
    "%(due_at)s": "uno_now() + interval '1 day'",
}


def _statements_of_a_move(game: PlannedGame) -> list[tuple[str, dict[str, Any]]]:
    seat, move = game.moves[0]
    headers = {"Authorization": f"Bearer {game.tokens[seat]}", "Idempotency-Key": str(uuid.uuid4())}
    with (
        override_settings(UNO_SIGNING_KEY=bytes(32)),
        patch.object(connection, "rows", wraps=connection.rows) as rows,
    ):
        path = f"/api/v1{game.path}/moves"
        assert Client().post(path, move, "application/json", headers=headers).status_code == 201
    return [call.args for call in rows.call_args_list]


def _text(value: object) -> str:
    if isinstance(value, bytes):
        return f"\\x{value.hex()}"
    return value.isoformat() if isinstance(value, datetime) else str(value)


def _script(statements: list[tuple[str, dict[str, Any]]]) -> tuple[str, list[str]]:
    """The script, and pgbench's options that define its variables."""
    script, variables = _EACH_TIME, {"ahead": "0"}
    for statement, parameters in statements:
        for stored, varied in _CHANGES.items():
            statement = statement.replace(stored, varied)
        given = {name: _text(it) for name, it in parameters.items() if it is not None}
        # pgbench takes no variable that is empty.
        variables |= {name: text for name, text in given.items() if text}
        for name in re.findall(r"%\((\w+)\)s", statement):
            value = {None: "NULL", "": "''"}.get(given.get(name), f":{name}")
            statement = statement.replace(f"%({name})s", value)
        script += f"{statement};\n"
    return script, [f"--define={name}={value}" for name, value in variables.items()]


async def run(service: Service) -> Cost:
    games, cost = await planned.new_games(service.port, AT_ONCE, ENDLESS, 1), Cost()
    pgbench = [find_binaries(None) / "pgbench", "--no-vacuum", "--protocol=prepared", "--log"]
    with tempfile.TemporaryDirectory() as folder:
        commands = []
        for number, game in enumerate(games):
            script, variables = _script(_statements_of_a_move(game))
            Path(folder, f"{number}.sql").write_text(script)
            options = [f"--file={number}.sql", f"--transactions={MOVES_EACH}", *variables]
            commands.append([*pgbench, *options, service.server.database_url])
        async with service.metering(cost, {"PostgreSQL": service.roles["PostgreSQL"]}) as waits:
            quietly = {"cwd": folder, "stdout": asyncio.subprocess.DEVNULL}
            clients = [await asyncio.create_subprocess_exec(*it, **quietly) for it in commands]
            assert not any([await client.wait() for client in clients]), "pgbench failed"
        for log in Path(folder).glob("pgbench_log.*"):
            waits += [int(line.split()[2]) / 1e6 for line in log.read_text().splitlines()]
    return cost
