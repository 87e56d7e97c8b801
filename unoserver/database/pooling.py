"""Noticing a pooler in transaction mode, through which LISTEN and prepared statements fail."""

from typing import Any

import psycopg

_ADVICE = (
    "{} leads to a pooler in transaction mode. Set UNO_LISTEN_DATABASE_URL to the address of "
    "PostgreSQL itself."
)


def fault_in(database_url: str, direct_url: str) -> str:
    """Say what to do if the address that has to be direct is not. It raises if it cannot tell."""
    options: dict[str, Any] = {"autocommit": True, "connect_timeout": 3, "prepare_threshold": None}
    with psycopg.connect(direct_url, **options) as one:
        # A pooler makes up the process id that it gives a client.
        if _process_of(one) == one.info.backend_pid:
            return ""
        with psycopg.connect(direct_url, **options) as other:
            first, again, others, others_again = map(_process_of, (one, one, other, other))
    # In session mode each client has a process of its own, and all is well.
    if first == again != others == others_again:
        return ""
    return _ADVICE.format(
        "DATABASE_URL" if direct_url == database_url else "UNO_LISTEN_DATABASE_URL"
    )


def _process_of(connection: psycopg.Connection[Any]) -> int:
    return int(connection.execute("SELECT pg_backend_pid()").fetchall()[0][0])
