"""Answers that go on after their view has returned: streams, and long polls that have to wait.

A view attaches a `Follower` to its response. The event loop then asks that for each next page, and
holds no thread and no database connection meanwhile.
"""

import asyncio
from abc import ABC, abstractmethod
from typing import NamedTuple

from django.http import HttpResponse

from unoserver.callers import Caller

EVENT_STREAM = "text/event-stream"
# Clients skip a comment. It keeps proxies from closing the stream, and shows that it is alive.
COMMENT = b":\n\n"


class Page(NamedTuple):
    id: str
    json: bytes

    @property
    def message(self) -> bytes:
        return b"id: %s\ndata: %s\n\n" % (self.id.encode(), self.json)


class AccessLost(Exception):
    """The follower's token is gone, or its player may no longer see what it follows."""


class Follower(ABC):
    """It keeps only its place, so one whose client stops reading just falls behind."""

    __slots__ = ("_rung", "_waiting", "ended")

    def __init__(self) -> None:
        self._waiting: asyncio.Future[bool] | None = None
        self._rung = self.ended = False

    @abstractmethod
    def open(self, caller: Caller, since: int) -> None:
        """Subscribe to changes. `since` is `listener.heard`, from before the view ran."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    async def news(self) -> Page | None:
        """Give the next page, if there is one already."""

    def wake(self) -> None:
        self._rung = True
        self._resume(True)

    def end(self) -> None:
        self.ended = True
        self.wake()

    async def next_page(self, seconds: float) -> Page | None:
        """Wait for the next page. Give None once `seconds` have passed, or on being ended."""
        loop = asyncio.get_running_loop()
        give_up = loop.time() + seconds
        while not self.ended:
            self._rung = False
            if page := await self.news():
                return page
            if not self._rung:
                self._waiting = loop.create_future()
                timer = loop.call_at(give_up, self._resume, False)
                woken = await self._waiting
                timer.cancel()
                if not woken:
                    break
        return None

    def _resume(self, woken: bool) -> None:
        if self._waiting and not self._waiting.done():
            self._waiting.set_result(woken)


class Following(NamedTuple):
    follower: Follower
    # For a long poll, how long to wait for a page to put in place of the view's own answer.
    seconds: int | None = None


class FollowedResponse(HttpResponse):
    def __init__(self, following: Following, body: bytes, content_type: str) -> None:
        super().__init__(body, content_type)
        self.following = following


def stream_response(first: Page | None, follower: Follower) -> HttpResponse:
    response = FollowedResponse(
        Following(follower), first.message if first else COMMENT, EVENT_STREAM
    )
    # nginx would otherwise hold messages back until it had a buffer's worth.
    response["Cache-Control"], response["X-Accel-Buffering"] = "no-store", "no"
    return response
