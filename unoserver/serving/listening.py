"""Requests that wait for news. One LISTEN connection wakes all those of a process."""

import asyncio
import logging
import threading
from collections import defaultdict

import psycopg

logger = logging.getLogger(__name__)

# Where a view finds its `Waiter`, in the WSGI environment.
WAITER = "unoserver.waiter"
_CHECK_SECONDS = 5
_RETRY_SECONDS = 1


class Waiter:
    def __init__(self, listener: "Listener") -> None:
        self.seconds = 0
        self.woken: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._listener, self._topic = listener, ""

    def watch(self, topic: str) -> None:
        """Called from the view's thread."""
        self._topic = topic
        with self._listener.lock:
            self._listener.waiters[topic].add(self)

    def close(self) -> None:
        with self._listener.lock:
            if others := self._listener.waiters.get(self._topic):
                others.discard(self)
                if not others:
                    del self._listener.waiters[self._topic]


class Listener:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.waiters: dict[str, set[Waiter]] = defaultdict(set)
        self.stopping = False

    def stop(self) -> None:
        """Have every waiter answered now, so that none holds up a shutdown."""
        self.stopping = True
        self._wake(None)

    async def run(self, database_url: str, channel: str) -> None:
        while True:
            try:
                await self._listen(database_url, channel)
            except (psycopg.Error, OSError) as error:
                logger.warning("Lost the connection that listens for changes: %s", error)
            await asyncio.sleep(_RETRY_SECONDS)
            # Until it is back, the waiters look for themselves.
            self._wake(None)

    async def _listen(self, database_url: str, channel: str) -> None:
        async with await psycopg.AsyncConnection.connect(
            database_url,
            autocommit=True,
            connect_timeout=3,
            application_name="uno-listener",
            # A connection that dies in silence would otherwise look like one with no news.
            keepalives_idle=_CHECK_SECONDS,
            keepalives_interval=_CHECK_SECONDS,
            keepalives_count=2,
        ) as connection:
            await connection.execute(f"LISTEN {channel}")
            # Anything may have happened while nobody was listening.
            self._wake(None)
            await self._relay(connection.pgconn)

    async def _relay(self, libpq: psycopg.pq.abc.PGconn) -> None:
        """Until the connection fails. psycopg's own loop sets itself up anew for each message."""
        loop, socket = asyncio.get_running_loop(), libpq.socket
        failed = loop.create_future()

        def read() -> None:
            try:
                libpq.consume_input()
            except psycopg.Error as error:
                loop.remove_reader(socket)
                failed.set_exception(error)
                return
            while notification := libpq.notifies():
                self._wake(notification.extra.decode().split())

        loop.add_reader(socket, read)
        try:
            await failed
        finally:
            if failed.cancelled():
                loop.remove_reader(socket)

    def _wake(self, topics: list[str] | None) -> None:
        with self.lock:
            for topic in list(self.waiters) if topics is None else topics:
                for waiter in self.waiters.pop(topic, ()):
                    waiter.woken.set_result(None)
