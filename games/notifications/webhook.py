"""Signed webhooks, as Standard Webhooks specifies them."""

import asyncio
import base64
import json
import secrets
from contextlib import suppress
from datetime import UTC, datetime

import httpx
from standardwebhooks import Webhook

from games.engine.errors import Invalid
from games.notifications import addresses
from games.notifications.channel import (
    TIMEOUT_SECONDS,
    AddressGone,
    NotDelivered,
    Push,
    TryAgain,
    retry_after,
    tls,
)

# Shorter than an attempt's look-up, since a request's thread waits for it.
CHECK_SECONDS = 3


def new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


def check_address(address: str) -> str:
    try:
        url = httpx.URL(address)
        if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 1) < 2**16:
            raise Invalid("address", "Must be a URL that starts with https://.")
        addresses.permitted_addresses(url, CHECK_SECONDS)
    except (httpx.InvalidURL, UnicodeError):
        raise Invalid("address", "Must be a URL that starts with https://.") from None
    except TimeoutError:
        raise Invalid("address", "Its host name could not be looked up in time.") from None
    except OSError:
        raise Invalid("address", "Its host name is not known.") from None
    return str(url)


def send(push: Push, address: str, secret: str) -> None:
    url, now = httpx.URL(address), datetime.now(UTC)
    body = json.dumps({"type": push.type, "timestamp": push.at, "data": push.facts})
    message_id = f"msg_{push.id}"
    headers = {
        "Host": url.netloc.decode(),
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(message_id, now, body),
    }
    try:
        response = asyncio.run(_post(url, addresses.permitted_addresses(url), headers, body))
    except Invalid as invalid:
        raise NotDelivered(invalid.reason) from None
    except OSError as error:
        raise TryAgain(type(error).__name__) from None
    if response.status_code == httpx.codes.GONE:
        raise AddressGone("HTTP 410")
    if not response.is_success:
        # A redirect too: following it would get round the check of the address.
        raise TryAgain(f"HTTP {response.status_code}", retry_after(response))


async def _post(
    url: httpx.URL, permitted: list[addresses.Address], headers: dict[str, str], body: str
) -> httpx.Response:
    """Asynchronous for one limit on the whole exchange, which a trickling receiver cannot reset."""
    client = httpx.AsyncClient(
        verify=tls(), trust_env=False, timeout=httpx.Timeout(None, connect=5)
    )
    name = {"sni_hostname": url.raw_host.decode()}

    async def post_to(address: addresses.Address) -> httpx.Response:
        pinned = url.copy_with(host=str(address))
        stream = client.stream("POST", pinned, headers=headers, content=body, extensions=name)
        # The answer's body is never read.
        async with stream as response:
            return response

    async with asyncio.timeout(TIMEOUT_SECONDS), client:
        for address in permitted[:-1]:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await post_to(address)
        return await post_to(permitted[-1])
