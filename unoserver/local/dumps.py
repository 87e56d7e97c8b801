"""Running `pg_dump` and `pg_restore`."""

import os
import subprocess
from typing import IO, Any

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from unoserver.failure import Failure
from unoserver.local.binaries import find_client


def dump(url: str, database: psycopg.Connection[Any], to: IO[bytes]) -> None:
    """Write one snapshot of the database, so it is safe during play."""
    # The queue holds only hints, which the sweep makes again.
    _run("pg_dump", url, database, ["--format=custom", "--exclude-schema=pgmq"], stdout=to)


def load(url: str, database: psycopg.Connection[Any], source: IO[bytes]) -> None:
    options = ["--no-owner", "--no-privileges", "--single-transaction"]
    _run("pg_restore", url, database, options, stdin=source)


def _run(
    program: str, url: str, database: psycopg.Connection[Any], options: list[str], **file: Any
) -> None:
    address = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    # Not among the arguments, where other users could read it.
    password = {"PGPASSWORD": address.pop("password")} if "password" in address else {}
    found = find_client(program, database.info.server_version // 10_000)
    command = [str(found), "--no-password", "-d", make_conninfo(**address), *options]
    result = subprocess.run(command, env=os.environ | password, stderr=subprocess.PIPE, **file)
    if result.returncode:
        said = result.stderr.decode(errors="replace").partition("\n")[0]
        raise Failure(said or f"{program} failed")
