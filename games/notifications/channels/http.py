"""Posting to a push service over a kept connection, and reading its answer."""

import ssl
import threading
import time
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from functools import cache
from typing import Any

import httpx

from games.notifications.channels.channel import TIMEOUT_SECONDS
from games.notifications.channels.deadlines import within
from unoserver.outbox import TryAgain
from unoserver.reading import Json

_LONGEST_WAIT_SECONDS = 999_999
_threads_own = threading.local()


def retry_after(response: httpx.Response, default: int = 0) -> int:
    """Read `Retry-After`, which is a number of seconds or a date (RFC 9110, 10.2.3)."""
    given = response.headers.get("Retry-After", "").strip()
    if given.isascii() and given.isdecimal():
        return min(int(given[:20]), _LONGEST_WAIT_SECONDS)
    if (then := _moment(given)) is None:
        return default
    # By the receiver's own clock, if it says what that shows.
    now = _moment(response.headers.get("Date", "")) or int(time.time())
    return min(max(then - now, default), _LONGEST_WAIT_SECONDS)


def _moment(http_date: str) -> int | None:
    try:
        parts = parsedate_tz(http_date)
        return mktime_tz(parts) if parts else None
    except (ValueError, OverflowError):
        return None


def error_in(response: httpx.Response) -> Json:
    try:
        return dict(response.json())
    except (ValueError, TypeError):
        return {}


@cache
def tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _clients() -> dict[bool, httpx.Client]:
    clients: dict[bool, httpx.Client] = vars(_threads_own).setdefault("clients", {})
    return clients


def kept_client(*, http2: bool) -> httpx.Client:
    """Give this thread's lasting client. Apple takes a connection for each push as an attack."""
    if http2 not in _clients():
        limits = httpx.Limits(keepalive_expiry=1800)
        _clients()[http2] = httpx.Client(
            http1=not http2, http2=http2, timeout=TIMEOUT_SECONDS, limits=limits
        )
    return _clients()[http2]


def post(url: str, *, http2: bool, **request: Any) -> httpx.Response:
    """Post to a push service. If a kept connection has gone stale, post again on a new one."""
    if http2 in _clients():
        with suppress(TryAgain, httpx.TransportError):
            response = _post_once(url, http2, request)
            # This is how APNs says so, if it says anything.
            if error_in(response).get("reason") != "IdleTimeout":
                return response
            _clients().pop(http2).close()
    return _post_once(url, http2, request)


def _post_once(url: str, http2: bool, request: dict[str, Any]) -> httpx.Response:
    """Post with one deadline for the look-up and the whole exchange."""
    client = kept_client(http2=http2)
    try:
        return within(TIMEOUT_SECONDS, lambda: client.post(url, **request))
    except TimeoutError:
        # The call that was given up on is still using it, so it is not closed.
        del _clients()[http2]
        raise TryAgain("TimeoutError") from None
    except httpx.TransportError:
        _clients().pop(http2).close()
        raise
