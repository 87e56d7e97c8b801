"""A server's address, as a user types or pastes it."""

import re

import httpx


def server_at(typed: str) -> str:
    """Give the address without the path of its API, its log or a page, or raise `ValueError`."""
    server = re.sub(r"(/api/v1|/log(/checkpoint)?)?/*(#.*)?$", "", typed.strip(), count=1)
    try:
        url = httpx.URL(server)
    except httpx.InvalidURL:
        raise ValueError from None
    if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 1) < 2**16:
        raise ValueError
    return server


def may_use_proxy(server: str) -> bool:
    """Say whether the environment's proxy applies. It could not reach this machine's loopback."""
    return httpx.URL(server).host not in ("127.0.0.1", "localhost", "::1")
