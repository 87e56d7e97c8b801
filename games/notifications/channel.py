"""What a way of pushing has to offer."""

import ssl
import threading
import time
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from functools import cache
from typing import Any, NamedTuple, Protocol, Self

import httpx

from games.engine.reading import Json
from games.notifications.deadlines import within

# FCM asks for at least 10 seconds, and Standard Webhooks for 15 to 30.
TIMEOUT_SECONDS = 15
# FCM refuses a longer life, and no service keeps a push for much longer.
LONGEST_LIFE_SECONDS = 28 * 24 * 3600
_LONGEST_WAIT_SECONDS = 999_999

_threads_own = threading.local()


class Push(NamedTuple):
    """Fixed words, ids and at most three short names, so well below the services' 4,096 bytes."""

    id: str
    type: str
    game: str
    seq: int
    at: str
    sentence: str
    seconds_to_live: int
    # How many games wait for the player's move.
    badge: int = 0
    # The other players, if the device has asked for their names.
    names: str = ""
    localized: bool = False
    silent: bool = False

    @property
    def facts(self) -> Json:
        facts = {"notice": self.id, "type": self.type, "game": self.game, "seq": self.seq}
        return {**facts, "names": self.names} if self.names else facts

    @property
    def body(self) -> str:
        return f"{self.sentence}\nWith {self.names}" if self.names else self.sentence

    @property
    def loc_key(self) -> str:
        """The name of `body` among an app's translated strings."""
        return f"uno_{self.type}_with" if self.names else f"uno_{self.type}"

    @property
    def loc_args(self) -> list[str]:
        return [self.names] if self.names else []


class NotDelivered(Exception):
    """For good, unless it is a `TryAgain`. The player can read the message."""

    # What the operator should look into, if the fault may be on this side.
    advice = ""

    def advising(self, advice: str) -> Self:
        self.advice = advice
        return self


class TryAgain(NotDelivered):
    def __init__(self, reason: str, not_within: int = 0) -> None:
        super().__init__(reason)
        self.not_within = not_within


class AddressGone(NotDelivered):
    """Nothing more should be sent to this device."""


class AddressInDoubt(NotDelivered):
    """Either the address is bad, or our settings are, and then every address would seem bad."""


class Channel(Protocol):
    def is_on(self) -> bool:
        """Whether the server has the settings that it needs."""

    def check_address(self, address: str) -> str:
        """The address as it is to be stored. Raises `Invalid` if it cannot be used."""

    def send(self, push: Push, address: str, secret: str) -> None:
        """Raises `NotDelivered`, or httpx's error if the network fails."""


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
    """Apple takes a connection for each push as an attack. A client is not shared by threads."""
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
