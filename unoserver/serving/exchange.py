"""One request and its answer: read the body, run the view in a lane, and send what it gives."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.db import DatabaseError, InterfaceError

from unoserver import metrics
from unoserver.callers import Caller
from unoserver.serving import compression, lanes, places
from unoserver.serving.following import COMMENT, AccessLost, Follower, Page
from unoserver.serving.lane import Lane, Shed
from unoserver.serving.listening import listener
from unoserver.serving.wsgi_bridge import Answer, Message, call_django, environ_of, refusal

logger = logging.getLogger(__name__)

Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

BODY_SECONDS = 10
KEEP_ALIVE_SECONDS = 15
STALLED_DOWNLOAD_SECONDS = 60
HELD_BACK_SECONDS, _TICK_SECONDS = 0.25, 0.02

_OVERDUE = "The server could not finish in time. Repeat the request, with its Idempotency-Key."
_BUSY = "The server is too busy. Try again."


class Followers(set[Follower]):
    """Those that are open, so that none holds up a shutdown."""

    stopping = False

    def end_all(self) -> None:
        self.stopping = True
        for follower in self:
            follower.end()


followers = Followers()


class Exchange:
    __slots__ = ("_caller", "_gone", "_lane", "_receive", "_send", "_since")
    _lane: Lane
    _caller: Caller

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self._gone: asyncio.Future[Any] | None = None

    async def run(self, scope: Message) -> None:
        try:
            if (body := await self._read_body()) is not None:
                await self._answer(scope, body)
        except places.NoPlace as full:
            await self._refuse(scope, full.status, full.code, full.detail)
        except Shed as shed:
            if shed.why == "full" and not shed.is_modest:
                await _hold_back()
            detail = _OVERDUE if shed.why == "overdue" else _BUSY
            await self._refuse(scope, 503, "unavailable", detail)
        except TimeoutError:
            detail = f"A request's body must arrive within {BODY_SECONDS} seconds."
            await self._refuse(scope, 408, "request_timeout", detail)
        finally:
            if self._gone:
                self._gone.cancel()

    def _hung_up(self) -> "asyncio.Future[Any]":
        """Watch for the client's leaving. It has a cost, so only a request that waits asks."""
        if self._gone is None:
            self._gone = asyncio.ensure_future(self._receive())
        return self._gone

    async def _read_body(self) -> bytes | None:
        """Give None if the client hangs up. Stop just past the limit, where Django refuses it."""
        body: bytes = b""
        async with asyncio.timeout(BODY_SECONDS):
            while (message := await self._receive())["type"] == "http.request":
                body += message.get("body", b"")
                if not message.get("more_body") or len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                    return body
        return None

    async def _call_view(self, scope: Message, body: bytes) -> Answer:
        environ, self._since = environ_of(scope, body), listener.heard
        self._lane, caller = lanes.choose(environ, body)
        answer: Answer = await self._lane.run(partial(call_django, environ), caller, self._hung_up)
        self._caller = lanes.learn_player(environ, caller)
        return answer

    async def _answer(self, scope: Message, body: bytes) -> None:
        answer = await self._call_view(scope, body)
        following = answer.following
        if answer.chunks is not None:
            await self._download(answer)
        elif following is None or scope["method"] == "HEAD":
            await self._send_whole(answer)
        elif following.seconds is None:
            with self._following(following.follower, "streams") as follower:
                await self._start(answer)
                await self._send_part(answer.body)
                # The first page would be a sixth of an idle stream's memory.
                del answer
                await self._stream(follower)
        else:
            try:
                with self._following(following.follower, "long polls") as follower:
                    page = await follower.next_page(following.seconds)
            except AccessLost:
                # The view says why, or answers as it now would.
                answer, page = await self._call_view(scope, body), None
            await self._send_whole(_with_page(answer, page, scope) if page else answer)

    @contextmanager
    def _following(self, follower: Follower, kind: str) -> Iterator[Follower]:
        with places.LISTENERS.one_for(self._caller, kind):
            follower.open(self._caller, self._since)
            follower.ended = followers.stopping
            followers.add(follower)
            self._hung_up().add_done_callback(lambda _: follower.end())
            try:
                yield follower
            finally:
                followers.discard(follower)
                follower.close()

    async def _stream(self, follower: Follower) -> None:
        with suppress(AccessLost):
            while not follower.ended:
                page = await follower.next_page(KEEP_ALIVE_SECONDS)
                # This waits while the client is not reading, so nothing piles up for it.
                await self._send_part(page.message if page else COMMENT)
        await self._send({"type": "http.response.body"})

    async def _download(self, answer: Answer) -> None:
        """Take a thread for each chunk, so that a slow download holds none."""
        next_chunk, gone = partial(next, iter(answer.chunks), None), self._hung_up()
        with places.DOWNLOADS.one_for(self._caller, "downloads"):
            await self._start(answer)
            try:
                while not gone.done():
                    if (chunk := await self._lane.run_patiently(next_chunk, self._caller)) is None:
                        await self._send({"type": "http.response.body"})
                        break
                    async with asyncio.timeout(STALLED_DOWNLOAD_SECONDS):
                        await self._send_part(chunk)
            except (Shed, TimeoutError, DatabaseError, InterfaceError) as error:
                # The body is left without its end, so the client knows that it is not whole.
                logger.warning("A download was cut short by %s.", type(error).__name__)
                return
        answer.chunks.close()

    async def _refuse(self, scope: Message, status: int, code: str, detail: str) -> None:
        await self._send_whole(refusal(scope, status, code, detail))

    async def _start(self, answer: Answer) -> None:
        if answer.status >= 500:
            metrics.ERRORS.labels(answer.status).inc()
        await self._send(
            {"type": "http.response.start", "status": answer.status, "headers": answer.headers}
        )

    async def _send_whole(self, answer: Answer) -> None:
        await self._start(answer)
        await self._send({"type": "http.response.body", "body": answer.body})

    def _send_part(self, part: bytes) -> Awaitable[None]:
        return self._send({"type": "http.response.body", "body": part, "more_body": True})


async def _hold_back() -> None:
    """Delay a flood's refusal, or clients that ask again at once would have the whole core.

    The delay varies, so that those who came together do not come back together. It ends on a tick,
    so that the event loop takes the interpreter from the views once for several refusals.
    """
    now = asyncio.get_running_loop().time()
    until = now + HELD_BACK_SECONDS * random.uniform(0.5, 1.5)
    await asyncio.sleep(until - until % _TICK_SECONDS - now)


def _with_page(answer: Answer, page: Page, scope: Message) -> Answer:
    """Put the page that a long poll waited for in the place of its view's empty one."""
    headers = [it for it in answer.headers if it[0] not in (b"content-encoding", b"content-length")]
    if len(page.json) < compression.SMALLEST or not compression.is_accepted(environ_of(scope, b"")):
        return answer._replace(headers=headers, body=page.json)
    headers += [(b"content-encoding", b"gzip"), (b"vary", b"Accept-Encoding")]
    return answer._replace(headers=headers, body=compression.compressed(page.json))
