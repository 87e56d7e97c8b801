"""The ASGI application: Django's WSGI handler in a bounded pool of threads, and waiting outside it.

Django's own ASGI handler takes a thread and a database connection for every open request. Here a
request has one only while its view runs, so slow phones and long polls cannot use them up.
"""

import asyncio
import gc
import importlib
import signal
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import closing
from pkgutil import resolve_name
from typing import Any

from django.conf import settings

from unoserver.database.sql import CHANNEL
from unoserver.serving.listening import WAITER, Listener, Waiter
from unoserver.serving.threads import Threads
from unoserver.serving.wsgi_bridge import Message, call_django, environ_of

Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_threads = Threads(settings.UNO_WEB_THREADS)
_listener = Listener()


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await _live(receive, send)
    elif (body := await _read_body(receive)) is not None:
        start, content = await _answer(scope, body, receive)
        await send(start)
        if isinstance(content, bytes):
            await send({"type": "http.response.body", "body": content})
        else:
            await _stream(content, receive, send)


async def _live(receive: Receive, send: Send) -> None:
    await receive()
    _keep_pauses_short()
    # Granian's own handling goes on too, as it hears of a signal through the loop's wakeup pipe.
    loop = asyncio.get_running_loop()
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(_listener.stop))
    stop = threading.Event()
    threading.Thread(
        target=resolve_name(settings.HEARTBEAT), args=[stop], name="heartbeat", daemon=True
    ).start()
    listening = asyncio.create_task(_listener.run(settings.UNO_LISTEN_DATABASE_URL, CHANNEL))
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stop.set()
    listening.cancel()
    await send({"type": "lifespan.shutdown.complete"})


def _keep_pauses_short() -> None:
    """A full collection walks every module and every waiter, and holds up all answers meanwhile."""
    importlib.import_module(settings.ROOT_URLCONF)
    gc.freeze()
    gc.set_threshold(5000, 10, 200)
    # A thread gives up the interpreter at each query, and would wait 5 ms to get it back.
    sys.setswitchinterval(0.001)


async def _read_body(receive: Receive) -> bytes | None:
    """None if the client hung up. Reading stops just past the limit, where Django refuses it."""
    body: bytes = b""
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if not message.get("more_body") or len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return body
    return None


async def _answer(scope: Message, body: bytes, receive: Receive) -> Any:
    """Run the view, and again each time that what it waits on changes."""
    now = asyncio.get_running_loop().time
    started = now()
    while True:
        with closing(Waiter(_listener)) as waiter:
            answer = await _threads.run(call_django, {**environ_of(scope, body), WAITER: waiter})
            left = started + waiter.seconds - now()
            woken = left > 0 and not _listener.stopping and await _is_woken(waiter, left, receive)
            if not woken or _listener.stopping:
                return answer


async def _is_woken(waiter: Waiter, seconds: float, receive: Receive) -> bool:
    hung_up = asyncio.ensure_future(receive())
    either: list[asyncio.Future[Any]] = [waiter.woken, hung_up]
    await asyncio.wait(either, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    hung_up.cancel()
    return waiter.woken.done()


async def _stream(response: Any, receive: Receive, send: Send) -> None:
    """A thread is taken for each chunk, so a slow download holds none."""
    chunks, hung_up = iter(response), asyncio.ensure_future(receive())
    try:
        while not hung_up.done() and (chunk := await _threads.run(next, chunks, None)) is not None:
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body"})
    finally:
        hung_up.cancel()
        await _threads.run(response.close)
