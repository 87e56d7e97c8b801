"""Running hand-written SQL as a prepared statement, so that PostgreSQL plans it only once."""

from typing import Any

import orjson
from django.db import DEFAULT_DB_ALIAS, connections


def rows(sql: str, **parameters: object) -> list[Any]:
    database: Any = connections[DEFAULT_DB_ALIAS]
    found: list[Any] = database.rows(sql, parameters)
    return found


def rows_for_each(sql: str, each: list[dict[str, object]]) -> list[list[Any]]:
    """Run a statement with each of several sets of parameters, in one round trip."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    return database.rows_for_each(sql, each) if each else []


def as_json(value: object) -> str:
    return orjson.dumps(value).decode()
