"""Django's PostgreSQL backend, with prepared statements and a health check that asks nothing."""

import select
from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def connect(self) -> None:
        self._cursors: dict[str, Any] = {}
        super().connect()

    def close_if_health_check_failed(self) -> None:
        """An idle connection has something to read only if it has been closed, or has failed."""
        if self.connection and not self.health_check_done and not self.connection.closed:
            socket = select.poll()
            socket.register(self.connection.fileno(), select.POLLIN)
            self.health_check_done = not socket.poll(0)
        super().close_if_health_check_failed()

    def cursor_for(self, sql: str) -> Any:
        """Django's own cursors bind values on the client, and so cannot prepare."""
        self.close_if_health_check_failed()
        if self.connection is None:
            self.ensure_connection()
        # One that runs the same statement again keeps what it has worked out about its types.
        if (cursor := self._cursors.get(sql)) is None:
            cursor = self._cursors[sql] = psycopg.Cursor(self.connection)
        # Django's wrapper is kept, for its exceptions and its log of queries.
        return (self.make_debug_cursor if self.queries_logged else self.make_cursor)(cursor)  # type: ignore[arg-type]
