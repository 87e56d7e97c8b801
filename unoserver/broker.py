"""The default broker: kombu's pgmq transport, in the service's own PostgreSQL.

As it comes, that transport needs its schema installed by hand, drops a URL's options (`sslmode`
among them), makes every sender LISTEN on a connection that it never reads, and reads every queue
each second although it is told of each task.
"""

import multiprocessing.connection
import time
from queue import Empty
from typing import Any

import psycopg
from kombu.transport import pgmq as kombu_pgmq
from pgmq import PGMQueue
from pgmq.install import install_pgmq_from_sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg_pool import ConnectionPool

_INSTALL_LOCK = 0x554E4F51
_TIMEOUT_SECONDS = 3
# An idle worker reads its queues this often unasked, for tasks that another took and never did.
_QUIET_SECONDS = 10
# A worker that holds all the tasks that it may looks this often for room for more.
_FULL_SECONDS = 0.05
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


class _Listener(kombu_pgmq._NotifyWaiter):
    def wait(self, timeout: float | None) -> bool:
        """Say whether a task may have come. psycopg's own wait would wake ten times a second."""
        if self._conn and not multiprocessing.connection.wait([self._conn], timeout):
            return False
        # It takes the notifications, or drops a broken connection, or makes a new one.
        super().wait(0)
        return True


class Transport(kombu_pgmq.Transport):
    Channel = Channel
    client: Any
    cycle: Any
    _notify_waiter: Any
    _quiet_until = 0.0

    def drain_events(self, connection: object, timeout: float | None = None, **_: Any) -> None:
        """Take the tasks that have come, or wait for one. Celery acknowledges between calls."""
        if not all(channel.qos.can_consume() for channel in self.channels):
            time.sleep(_FULL_SECONDS)
        elif time.monotonic() >= self._quiet_until or self._get_notify_waiter().wait(timeout):
            try:
                self.cycle.get(self._deliver)
                self._quiet_until = 0
            except Empty:
                self._quiet_until = time.monotonic() + _QUIET_SECONDS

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
            self._notify_waiter = _Listener(self._database_url)
        return self._notify_waiter
