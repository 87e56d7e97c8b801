"""Django's PostgreSQL backend, with prepared statements and a health check that asks nothing."""

from collections.abc import Mapping
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from unoserver.database import sql
from unoserver.database.statement import Statement, commit

# A machine that froze or vanished in the middle of a move would hold the game's lock for hours.
IDLE_TRANSACTION_LIMIT = "30s"


class DatabaseWrapper(base.DatabaseWrapper):
    def connect(self) -> None:
        self._statements: dict[str, Statement] = {}
        super().connect()
        if self.settings_dict["DIRECT"]:
            self.rows(sql.END_IDLE_TRANSACTIONS, {"after": IDLE_TRANSACTION_LIMIT})

    def close_if_health_check_failed(self) -> None:
        """Django's own would send a query before every request."""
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
        self.close_if_health_check_failed()
        if self.connection is None:
            self.ensure_connection()
        self.validate_no_broken_transaction()
        if self.queries_logged:
            self.queries_log.append({"sql": text, "time": "0"})
        with self.wrap_database_errors:
            if text not in self._statements:
                name = f"uno_{len(self._statements)}" if self.settings_dict["DIRECT"] else None
                self._statements[text] = Statement(self.connection, text, name)
            return self._statements[text].rows(parameters)

    def _commit(self) -> None:
        if self.connection is not None:
            with self.wrap_database_errors:
                commit(self.connection)
