"""Keeping a player's webhook out of the operator's own networks."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx
from django.conf import settings

from games.notifications.channels.deadlines import within
from unoserver.refusals import Invalid

Address = IPv4Address | IPv6Address

# A resolver turns to its second name server after five seconds.
LOOK_UP_SECONDS = 6

_PUBLIC_IPV6 = ip_network("2000::/3")
# `is_global` lets these through in some versions of Python. 6to4 can wrap any IPv4 address.
_NOT_PUBLIC = (ip_network("192.0.0.0/24"), ip_network("2002::/16"))


def resolve(host: str) -> list[Address]:
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return [ip_address(entry[4][0]) for entry in found]


def permitted_addresses(url: httpx.URL, seconds: float | None = None) -> list[Address]:
    """Look up the URL's host, and require that a webhook may reach all its addresses.

    Connect to these and not to the name, which could resolve elsewhere a moment later.
    Raises `TimeoutError` if the look-up takes longer than `seconds`, or `LOOK_UP_SECONDS`.
    """
    addresses = within(seconds or LOOK_UP_SECONDS, lambda: resolve(url.raw_host.decode()))
    for address in addresses:
        if any(address in network for network in settings.UNO_WEBHOOK_NETWORKS):
            continue
        if not _is_public(address):
            raise Invalid("address", "It leads to a private or local network.")
        if url.scheme != "https":
            raise Invalid("address", "Must start with https://.")
    return addresses


def _is_public(address: Address) -> bool:
    if address.version == 6 and address not in _PUBLIC_IPV6:
        return False
    listed = any(address in network for network in _NOT_PUBLIC)
    return address.is_global and not address.is_multicast and not listed
