"""Hearing of changes. One LISTEN connection serves everything in a process that waits for news.

A notification lists *topics*, such as a game's id and its players' ids.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Collection
from itertools import islice

import psycopg

logger = logging.getLogger(__name__)

# It is given the notification's topics, or none if notifications may have been missed.
Hear = Callable[[Collection[str]], None]

_CHECK_SECONDS = 5
_RETRY_SECONDS = 1
_REMEMBERED = 2000


class Listener:
    def __init__(self) -> None:
        # How many notifications have come. A request notes it before its view reads anything.
        self.heard = 0
        self._latest = deque[Collection[str]](maxlen=_REMEMBERED)
        self._subscribers: dict[str, set[Hear]] = {}

    def subscribe(self, topic: str, hear: Hear, since: int) -> None:
        """Call `hear` at each change of the topic, and at once if one has come after `since`."""
        self._subscribers.setdefault(topic, set()).add(hear)
        missed = self.heard - since
        if missed > len(self._latest) or any(
            topic in topics for topics in islice(reversed(self._latest), missed)
        ):
            hear([topic])

    def unsubscribe(self, topic: str, hear: Hear) -> None:
        self._subscribers[topic].discard(hear)
        if not self._subscribers[topic]:
            del self._subscribers[topic]

    def tell(self, topics: Collection[str]) -> None:
        self.heard += 1
        self._latest.append(topics)
        for topic in topics:
            for hear in self._subscribers.get(topic, ()):
                hear(topics)

    def tell_everyone(self) -> None:
        """Have every subscriber look for themselves, as anything may have happened."""
        self.heard += 1
        self._latest.clear()
        for subscribers in self._subscribers.values():
            for hear in subscribers:
                hear(())

    async def run(self, database_url: str, channel: str) -> None:
        while True:
            try:
                await self._listen(database_url, channel)
            except (psycopg.Error, OSError) as error:
                logger.warning("Lost the connection that listens for changes: %s", error)
            await asyncio.sleep(_RETRY_SECONDS)
            self.tell_everyone()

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
            self.tell_everyone()
            await self._relay(connection.pgconn)

    async def _relay(self, libpq: psycopg.pq.abc.PGconn) -> None:
        """Pass on notifications until the connection fails.

        psycopg's own loop would set itself up anew for each one.
        """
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
                self.tell(notification.extra.decode().split())

        loop.add_reader(socket, read)
        try:
            await failed
        finally:
            if failed.cancelled():
                loop.remove_reader(socket)


listener = Listener()
