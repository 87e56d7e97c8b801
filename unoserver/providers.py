"""Reading the operator's list of OpenID Connect providers."""

import re
from typing import NamedTuple

from unoserver.failure import Failure

_BROWSER = "browser="
# Plain HTTP would let anyone on the way swap the keys, so it is only for this machine.
_ISSUER = re.compile(r"(https://[\w.-]+|http://(localhost|127\.0\.0\.1))(:\d+)?(/[^?#]*)?")


class Provider(NamedTuple):
    name: str
    issuer: str
    # A token must be meant for one of these, and for nobody else.
    client_ids: tuple[str, ...]
    # The one of them that the browser client signs in with, if any.
    browser_client_id: str | None = None


def read(setting: str, text: str) -> dict[str, Provider]:
    """Read entries of the form `NAME ISSUER CLIENT_ID…`, with semicolons or lines between them."""
    providers: dict[str, Provider] = {}
    for entry in filter(str.strip, re.split(r"[;\n]", text)):
        words = entry.replace(",", " ").split()
        name, issuer = "".join(words[:1]).lower(), "".join(words[1:2])
        ids = [it for it in words[2:] if it.removeprefix(_BROWSER)]
        if not re.fullmatch(r"[a-z0-9_-]{1,32}", name) or not _ISSUER.fullmatch(issuer) or not ids:
            raise Failure(
                f"{setting} needs a name, an https:// issuer and a client id, not {entry.strip()!r}"
            )
        if name in providers:
            raise Failure(f"{setting} names {name} twice")
        browser = next((it.removeprefix(_BROWSER) for it in ids if it.startswith(_BROWSER)), None)
        client_ids = tuple(it.removeprefix(_BROWSER) for it in ids)
        providers[name] = Provider(name, issuer, client_ids, browser)
    return providers
