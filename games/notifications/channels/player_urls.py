"""Posting to a URL that a player gave: a webhook, or a browser's push endpoint."""

import asyncio
from contextlib import suppress

import httpx

from games.notifications.channels import addresses
from games.notifications.channels.channel import TIMEOUT_SECONDS
from games.notifications.channels.http import tls
from unoserver.outbox import NotSent, TryAgain
from unoserver.refusals import Invalid

# Shorter than an attempt's look-up, since a request's thread waits for it.
CHECK_SECONDS = 3
CHANNELS = ("webhook", "web")


def check(address: str) -> str:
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


def post(url: httpx.URL, headers: dict[str, str], body: bytes) -> httpx.Response:
    """Check the URL again, and post to it. A redirect would get round that, so none is followed."""
    headers = {"Host": url.netloc.decode(), **headers}
    try:
        return asyncio.run(_post(url, addresses.permitted_addresses(url), headers, body))
    except Invalid as invalid:
        raise NotSent(invalid.reason) from None
    except OSError as error:
        raise TryAgain(type(error).__name__) from None


async def _post(
    url: httpx.URL, permitted: list[addresses.Address], headers: dict[str, str], body: bytes
) -> httpx.Response:
    """Post under one deadline for the whole exchange, which a trickling receiver cannot reset."""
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
