"""What a proxy in front hides: whether the client came by HTTPS."""

import logging
from collections.abc import Mapping
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Network, ip_address

from django.conf import settings

logger = logging.getLogger(__name__)

_FORWARDED = ("HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_PROTO")
_has_warned = False


def came_by_https(peer: str, headers: Mapping[str, str]) -> bool:
    """Find the real scheme, which links, cookies and the admin's check of its origin need."""
    believed = any(name in headers for name in _FORWARDED) and _is_believed(peer)
    if believed and headers.get("HTTP_X_FORWARDED_PROTO") == "https":
        return True
    return f"https://{headers.get('HTTP_HOST', '').lower()}" == settings.UNO_PUBLIC_URL


def _is_believed(peer: str) -> bool:
    global _has_warned
    if _is_among(peer, *settings.UNO_TRUSTED_PROXIES):
        return True
    if not _has_warned:
        _has_warned = True
        logger.warning(
            "X-Forwarded headers from %s are not believed. If that is your proxy, add it to "
            "UNO_TRUSTED_PROXIES, or all players share its rate limits.",
            peer,
        )
    return False


@lru_cache(maxsize=64)
def _is_among(peer: str, *proxies: IPv4Network | IPv6Network) -> bool:
    address = ip_address(peer)
    return any((getattr(address, "ipv4_mapped", None) or address) in it for it in proxies)
