"""What a way of pushing has to offer."""

import ssl
import threading
from functools import cache
from typing import Any, NamedTuple, Protocol

import httpx

from games.engine.reading import Json
from games.notifications.deadlines import within

# FCM asks for at least 10 seconds, and Standard Webhooks for 15 to 30.
TIMEOUT_SECONDS = 15

_threads_own = threading.local()


class Push(NamedTuple):
    """A few hundred bytes of fixed words and ids, so far below the services' 4,096."""

    id: str
    type: str
    game: str
    seq: int
    at: str
    sentence: str
    seconds_to_live: int

    @property
    def facts(self) -> Json:
        return {"notice": self.id, "type": self.type, "game": self.game, "seq": self.seq}


class NotDelivered(Exception):
    """For good, if it is neither of the two below. The player can read the message."""


class TryAgain(NotDelivered):
    def __init__(self, reason: str, not_within: int = 0) -> None:
        super().__init__(reason)
        self.not_within = not_within


class AddressGone(NotDelivered):
    """Nothing more should be sent to this device."""


class Channel(Protocol):
    def check_address(self, address: str) -> str:
        """The address as it is to be stored. Raises `Invalid` if it cannot be used."""

    def send(self, push: Push, address: str, secret: str) -> None:
        """Raises `NotDelivered`, or httpx's error if the network fails."""


def retry_after(response: httpx.Response, default: int = 0) -> int:
    seconds = response.headers.get("Retry-After", "")
    return int(seconds) if seconds.isdecimal() and len(seconds) < 7 else default


def error_in(response: httpx.Response) -> Json:
    try:
        return dict(response.json())
    except (ValueError, TypeError):
        return {}


@cache
def tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def kept_client(*, http2: bool) -> httpx.Client:
    """Apple takes a connection for each push as an attack. A client is not shared by threads."""
    clients: dict[bool, httpx.Client] = vars(_threads_own).setdefault("clients", {})
    if http2 not in clients:
        limits = httpx.Limits(keepalive_expiry=1800)
        clients[http2] = httpx.Client(
            http1=not http2, http2=http2, timeout=TIMEOUT_SECONDS, limits=limits
        )
    return clients[http2]


def post(url: str, *, http2: bool, **request: Any) -> httpx.Response:
    """Post to a push service, with one deadline for the look-up and the whole exchange."""
    client = kept_client(http2=http2)
    try:
        return within(TIMEOUT_SECONDS, lambda: client.post(url, **request))
    except TimeoutError:
        # The call that was given up on is still using it.
        del _threads_own.clients[http2]
        raise TryAgain("TimeoutError") from None
