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
            _checked(self._connection, connection.pgconn.prepare(self._name, self._sql))

    def rows(self, parameters: Mapping[str, object]) -> list[Any]:
        result = _checked(self._connection, self._run([parameters[it] for it in self._parameters]))
        self._adapter.set_pgresult(result)
        return self._adapter.load_rows(0, result.ntuples, tuple)

    def _run(self, values: list[object]) -> pq.abc.PGresult:
        libpq = self._connection.pgconn
        idle = libpq.transaction_status == pq.TransactionStatus.IDLE
        if idle and not self._connection.autocommit:
            if self._name and values and None not in values:
                # Beginning the transaction then takes no round trip of its own.
                literals = b", ".join(map(self._adapter.as_literal, values))
                return libpq.exec_(b"BEGIN; EXECUTE %s(%s)" % (self._name, literals))
            _checked(self._connection, libpq.exec_(b"BEGIN"))
        texts: Any = self._adapter.dump_sequence(values, self._formats)
        if self._name:
            return libpq.exec_prepared(self._name, texts)
        return libpq.exec_params(self._sql, texts)


def commit(connection: psycopg.Connection[Any]) -> None:
    if connection.pgconn.transaction_status != pq.TransactionStatus.IDLE:
        _checked(connection, connection.pgconn.exec_(b"COMMIT"))


def _checked(connection: psycopg.Connection[Any], result: pq.abc.PGresult) -> pq.abc.PGresult:
    if result.status != pq.ExecStatus.FATAL_ERROR:
        return result
    if connection.closed:
        raise psycopg.OperationalError(result.get_error_message())
    raise errors.error_from_result(result)
