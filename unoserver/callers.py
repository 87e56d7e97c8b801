"""Whom a request comes from, for giving each a fair share."""

from collections import Counter
from collections.abc import Hashable
from contextvars import ContextVar
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from time import monotonic
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest

# Where a view leaves the id of the signed-in player, in the WSGI environment.
PLAYER = "unoserver.player"
# The API's request that this thread is answering. Its `auth` is its token, once that is checked.
being_answered = ContextVar[HttpRequest | None]("being_answered", default=None)


class Caller(NamedTuple):
    address: Hashable
    # The address again, until the token is known to be a player's.
    player: Hashable
    # The game that the request would change, if any.
    game: Hashable | None = None


def address_of(peer: str, forwarded_for: str) -> str:
    """Find the client's address. What a client claims lies left of what our own proxies add."""
    return _address_of(peer, forwarded_for[-500:], *settings.UNO_TRUSTED_PROXIES)


@lru_cache(maxsize=4096)
def _address_of(peer: str, forwarded_for: str, *proxies: IPv4Network | IPv6Network) -> str:
    forwarded, address = forwarded_for.split(","), ip_address(peer)
    while True:
        address = getattr(address, "ipv4_mapped", None) or address
        if not forwarded or not any(address in proxy for proxy in proxies):
            break
        try:
            address = ip_address(forwarded.pop().strip())
        except ValueError:
            break
    # One IPv6 customer has a whole /64.
    return str(ip_network((int(address), 64), strict=False) if int(address) >> 32 else address)


class RecentUse:
    """How much each caller has asked for lately. A count halves every second."""

    def __init__(self) -> None:
        self._counts, self._as_of = Counter[Hashable](), int(monotonic())

    def __len__(self) -> int:
        return len(self._counts)

    def add(self, who: Hashable) -> int:
        """Count one use, and give the new count."""
        if seconds := int(monotonic()) - self._as_of:
            self._as_of += seconds
            halved = ((key, count >> seconds) for key, count in list(self._counts.items()))
            self._counts = Counter({key: count for key, count in halved if count})
        self._counts[who] += 1
        return self._counts[who]
