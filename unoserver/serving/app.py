"""The ASGI application: Django's WSGI handler in lanes of threads, and waiting outside them.

Django's own ASGI handler takes a thread and a database connection for every open request. Here a
request has one only while its view runs, so slow phones, streams and long polls cannot use them up.
"""

import asyncio
import gc
import importlib
import logging
import signal
import sys
import threading
from pkgutil import resolve_name

from django.conf import settings

from unoserver.database.base import DatabaseWrapper
from unoserver.database.sql import CHANNEL
from unoserver.serving import lanes
from unoserver.serving.exchange import Exchange, Receive, Send, followers
from unoserver.serving.listening import listener
from unoserver.serving.wsgi_bridge import Message

logger = logging.getLogger(__name__)


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await _live(receive, send)
        return
    try:
        await Exchange(receive, send).run(scope)
    except Exception:
        # Granian would log the exception's text.
        logger.exception("An answer was cut short.")


async def _live(receive: Receive, send: Send) -> None:
    await receive()
    DatabaseWrapper.in_role = True
    # Now, and not in the first request.
    importlib.import_module(settings.ROOT_URLCONF)
    _keep_pauses_short()
    # Granian's own handling goes on too, as it hears of a signal through the loop's wakeup pipe.
    loop = asyncio.get_running_loop()
    stop = threading.Event()

    def wind_down(*_: object) -> None:
        # No new request is taken from now on, so the heartbeat must not say otherwise.
        stop.set()
        loop.call_soon_threadsafe(followers.end_all)

    signal.signal(signal.SIGTERM, wind_down)
    threading.Thread(
        target=resolve_name(settings.HEARTBEAT),
        args=[stop, lambda: lanes.PLAY.last_unfair_refusal],
        name="heartbeat",
        daemon=True,
    ).start()
    listening = asyncio.create_task(listener.run(settings.UNO_LISTEN_DATABASE_URL, CHANNEL))
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stop.set()
    listening.cancel()
    await send({"type": "lifespan.shutdown.complete"})


def _keep_pauses_short() -> None:
    """Collect garbage seldom: a full collection walks every open stream, and holds up all else."""
    gc.set_threshold(5000, 10, 20)
    # A thread gives up the interpreter at each query, and would wait 5 ms to get it back.
    sys.setswitchinterval(0.0005)
