"""A provider's public keys, by OpenID Connect Discovery.

They are fetched in a thread of their own. Only the request that starts a fetch waits for it, and
not for long, so a provider that hangs holds up at most one request of each process at a time.
"""

import asyncio
import logging
import threading
import time
from functools import cache
from typing import NamedTuple

import httpx
from jwt import PyJWK, PyJWKSet

from players.errors import ProviderUnavailable

logger = logging.getLogger(__name__)

WAIT_SECONDS = 2.5
FETCH_SECONDS = 10
# Made-up key ids must not make us flood the provider.
PAUSE_SECONDS = 1.0
FRESH_SECONDS = 3600
# While the provider is down, its last keys serve for this long.
STALE_SECONDS = 24 * 3600


class Published(NamedTuple):
    keys: list[PyJWK]
    authorization_endpoint: str
    fetched_at: float

    def key(self, key_id: object) -> PyJWK | None:
        # A token may leave the id out if there is only one key.
        found = [it for it in self.keys if key_id in (it.key_id, None)]
        return found[0] if len(found) == 1 else None


class Source:
    """What one issuer has published, as this process last saw it."""

    def __init__(self, issuer: str) -> None:
        self._issuer, self._fetching = issuer, threading.Lock()
        self._published: Published | None = None
        self._next_fetch_at = 0.0

    def key(self, key_id: object) -> PyJWK | None:
        """Find a key. One that is not known may be new, so the provider is asked again."""
        known = self._known()
        return (known and known.key(key_id)) or self._fetched().key(key_id)

    def published(self) -> Published:
        return self._known() or self._fetched()

    def _known(self) -> Published | None:
        known = self._published
        if known is None or (age := time.monotonic() - known.fetched_at) > STALE_SECONDS:
            return None
        if age > FRESH_SECONDS:
            self._start_fetch()
        return known

    def _fetched(self) -> Published:
        before = self._published
        if thread := self._start_fetch():
            thread.join(WAIT_SECONDS)
        if self._published is None or self._published is before:
            raise ProviderUnavailable
        return self._published

    def _start_fetch(self) -> threading.Thread | None:
        if not self._fetching.acquire(blocking=False):
            return None
        thread = threading.Thread(target=self._fetch, name="provider keys", daemon=True)
        thread.start()
        return thread

    def _fetch(self) -> None:
        try:
            time.sleep(max(0, self._next_fetch_at - time.monotonic()))
            self._published = fetch(self._issuer)
        except Exception as error:
            logger.error("The keys of %s could not be fetched: %r", self._issuer, error)
        finally:
            self._next_fetch_at = time.monotonic() + PAUSE_SECONDS
            self._fetching.release()


@cache
def source_of(issuer: str) -> Source:
    return Source(issuer)


def fetch(issuer: str) -> Published:
    # httpx's own timeouts are for each read, so they would let an answer trickle for ever.
    return asyncio.run(asyncio.wait_for(_discover(issuer), FETCH_SECONDS))


async def _discover(issuer: str) -> Published:
    async with httpx.AsyncClient(timeout=None) as client:
        answer = await client.get(f"{issuer.rstrip('/')}/.well-known/openid-configuration")
        facts = answer.raise_for_status().json()
        if facts["issuer"] != issuer:
            raise ValueError(f"it calls itself {facts['issuer']}")
        keys_url, endpoint = facts["jwks_uri"], facts.get("authorization_endpoint", "")
        schemes = ("https://", f"{httpx.URL(issuer).scheme}://")
        if not all(url.startswith(schemes) for url in filter(None, (keys_url, endpoint))):
            raise ValueError("it names an address that is not HTTPS")
        keys = PyJWKSet.from_dict((await client.get(keys_url)).raise_for_status().json()).keys
    signing = [key for key in keys if key.public_key_use in ("sig", None)]
    return Published(signing, endpoint, time.monotonic())
