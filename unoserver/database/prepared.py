"""Running hand-written SQL as a prepared statement, so that PostgreSQL plans it only once."""

from typing import Any

import orjson
from django.db import DEFAULT_DB_ALIAS, connections


def rows(sql: str, **parameters: object) -> list[Any]:
    database: Any = connections[DEFAULT_DB_ALIAS]
    found: list[Any] = database.rows(sql, parameters)
    return found


def as_json(value: object) -> str:
    return orjson.dumps(value).decode()
