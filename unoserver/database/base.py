"""Django's PostgreSQL backend, with prepared statements and a health check that asks nothing."""

import re
from collections.abc import Mapping
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.types.datetime import TimestamptzLoader

from unoserver.database import sql

# A machine that froze or vanished in the middle of a move would hold the game's lock for hours.
IDLE_TRANSACTION_LIMIT = "30s"
LOCK_SECONDS, STATEMENT_SECONDS = 1, 4


class DatabaseWrapper(base.DatabaseWrapper):
    # A role's statements have deadlines. Migrations and other commands take as long as they need.
    in_role = False

    def connect(self) -> None:
        self._cursors: dict[str, tuple[psycopg.Cursor[Any], str]] = {}
        super().connect()
        if self.settings_dict["DIRECT"]:
            # Django's own cursors fill in the values themselves, and so prepare nothing.
            self.connection.prepare_threshold = 0
            self.rows(sql.END_IDLE_TRANSACTIONS, {"after": IDLE_TRANSACTION_LIMIT})
            self.rows(sql.QUOTE_NOTHING_IN_THE_LOG, {})
            if self.in_role:
                deadlines = {"lock": f"{LOCK_SECONDS}s", "statement": f"{STATEMENT_SECONDS}s"}
                self.rows(sql.SET_DEADLINES, deadlines)

    def close_if_health_check_failed(self) -> None:
        """Notice a closed connection without a query, which Django would send for each request."""
        if self.connection is None or self.health_check_done:
            return
        self.health_check_done = True
        try:
            # A server that has closed the connection left its reason first, and then the end.
            self.connection.pgconn.consume_input()
            self.connection.pgconn.consume_input()
        except psycopg.OperationalError:
            self.close()

    def rows(self, text: str, parameters: Mapping[str, object]) -> list[Any]:
        cursor, statement = self._cursor_for(text)
        with self.wrap_database_errors:
            cursor.execute(statement, parameters)
            return cursor.fetchall() if cursor.rownumber is not None else []

    def rows_for_each(self, text: str, each: list[Mapping[str, object]]) -> list[list[Any]]:
        cursor, statement = self._cursor_for(text)
        with self.wrap_database_errors:
            cursor.executemany(statement, each, returning=True)
            found = [cursor.fetchall()]
            while cursor.nextset():
                found.append(cursor.fetchall())
            return found

    def _cursor_for(self, text: str) -> tuple[psycopg.Cursor[Any], str]:
        self.close_if_health_check_failed()
        if self.connection is None:
            self.ensure_connection()
        self.validate_no_broken_transaction()
        if self.queries_logged:
            self.queries_log.append({"sql": text, "time": "0"})
        return self._cursors.get(text) or self._new_cursor(text)

    def _new_cursor(self, text: str) -> tuple[psycopg.Cursor[Any], str]:
        """Make a cursor to keep for one statement, since it remembers how to convert its values."""
        cursor = psycopg.Cursor[Any](self.connection)
        # Django's loader is in Python, and only sets the UTC that the connection is in already.
        cursor.adapters.register_loader("timestamptz", TimestamptzLoader)
        # psycopg parses a statement anew each time if it is longer than 4,096 bytes.
        self._cursors[text] = cursor, re.sub(r"\n\s+", "\n", text)
        return self._cursors[text]
