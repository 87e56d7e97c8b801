"""One statement on one connection, run through libpq with no cursor.

A cursor's own Python costs about as much as PostgreSQL's work on a statement this small.
"""

import re
from collections.abc import Mapping
from typing import Any

import psycopg
from psycopg import errors, pq
from psycopg.adapt import PyFormat, Transformer
from psycopg.types.datetime import TimestamptzLoader

_PARAMETER = re.compile(r"%\((\w+)\)s")


class Statement:
    def __init__(self, connection: psycopg.Connection[Any], sql: str, name: str | None) -> None:
        """It is prepared under `name`. With none it is planned each time, which a pooler needs."""
        self._connection, self._name = connection, name and name.encode()
        self._parameters = list(dict.fromkeys(_PARAMETER.findall(sql)))
        self._sql = (sql % {it: f"${n}" for n, it in enumerate(self._parameters, 1)}).encode()
        # As text, so that PostgreSQL takes each parameter's type from where it is used.
        self._formats = [PyFormat.TEXT] * len(self._parameters)
        context = connection.cursor()
        # Django's loader is in Python, and only sets the UTC that the connection is in already.
        context.adapters.register_loader("timestamptz", TimestamptzLoader)
        self._adapter = Transformer(context)
        if self._name:
            self._checked(connection.pgconn.prepare(self._name, self._sql))

    def rows(self, parameters: Mapping[str, object]) -> list[Any]:
        libpq, adapter = self._connection.pgconn, self._adapter
        values: Any = adapter.dump_sequence(
            [parameters[it] for it in self._parameters], self._formats
        )
        if (
            libpq.transaction_status == pq.TransactionStatus.IDLE
            and not self._connection.autocommit
        ):
            self._checked(libpq.exec_(b"BEGIN"))
        if self._name:
            result = self._checked(libpq.exec_prepared(self._name, values))
        else:
            result = self._checked(libpq.exec_params(self._sql, values))
        adapter.set_pgresult(result)
        return adapter.load_rows(0, result.ntuples, tuple)

    def _checked(self, result: pq.abc.PGresult) -> pq.abc.PGresult:
        if result.status != pq.ExecStatus.FATAL_ERROR:
            return result
        if self._connection.closed:
            raise psycopg.OperationalError(result.get_error_message())
        raise errors.error_from_result(result)
