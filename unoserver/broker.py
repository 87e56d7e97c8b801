"""The default broker: kombu's pgmq transport, in the service's own PostgreSQL.

As it comes, that transport needs its schema installed by hand, drops a URL's options (`sslmode`
among them), and makes every sender LISTEN on a connection that it never reads.
"""

from typing import Any

import psycopg
from kombu.transport import pgmq as kombu_pgmq
from pgmq import PGMQueue
from pgmq.install import install_pgmq_from_sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg_pool import ConnectionPool

_INSTALL_LOCK = 0x554E4F51
_TIMEOUT_SECONDS = 3
# Left to itself, TCP takes from a quarter of an hour to two hours to notice that a host has gone.
_TCP_TIMEOUTS = {
    "connect_timeout": _TIMEOUT_SECONDS,
    "tcp_user_timeout": 5000,
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "keepalives_count": 3,
}


class Channel(kombu_pgmq.Channel):
    def _new_queue(self, queue: str, **options: Any) -> None:
        self.pgmq.create_queue(self._queue_name(queue))


class Transport(kombu_pgmq.Transport):
    Channel = Channel
    client: Any
    _notify_waiter: Any

    @property
    def _database_url(self) -> str:
        given = conninfo_to_dict(self.client.transport_options["conn_string"])
        return make_conninfo("", **{**_TCP_TIMEOUTS, **given})

    def _create_pgmq_client(self) -> PGMQueue:
        with psycopg.connect(self._database_url) as connection:
            connection.execute("SELECT pg_advisory_xact_lock(%s)", [_INSTALL_LOCK])
            if not connection.execute("SELECT FROM pg_namespace WHERE nspname = 'pgmq'").rowcount:
                install_pgmq_from_sql(conn=connection)
        pool = ConnectionPool(
            self._database_url, min_size=1, max_size=2, timeout=_TIMEOUT_SECONDS, open=True
        )
        client = PGMQueue(conn_string=None, pool=pool, init_extension=False)
        client._own_pool = True
        return client

    def _get_notify_waiter(self) -> Any:
        if self._notify_waiter is None:
            self._notify_waiter = kombu_pgmq._NotifyWaiter(self._database_url)
        return self._notify_waiter
