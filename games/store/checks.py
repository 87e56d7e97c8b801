"""What `doctor` tries of the store: that the public address leads to this very server."""

import httpx
from django.conf import settings

from games.store import signing
from unoserver.checking import Wrong, check

_ADVICE = "Check UNO_PUBLIC_URL and the proxy, and that the server is running."


@check("public address")
def public_address() -> str | None:
    if not (url := settings.UNO_PUBLIC_URL):
        return None
    try:
        answer = httpx.get(f"{url}/api/v1/keys", timeout=10)
    except httpx.HTTPError as error:
        raise Wrong(f"{url} does not answer: {error!r}. {_ADVICE}") from None
    if answer.status_code != 200 or "public_key" not in answer.text:
        raise Wrong(f"{url} gives HTTP {answer.status_code}, and not our keys. {_ADVICE}")
    if not all(key.hex in answer.text for key in signing.used_keys()[-1:]):
        raise Wrong(f"{url} is another server, since it lacks our keys. {_ADVICE}")
    return f"{url} answers."
