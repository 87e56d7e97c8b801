"""Checking an id token, as OpenID Connect Core lays down in its section 3.1.3.7."""

import time
from datetime import timedelta
from typing import Any, NamedTuple

import jwt
from django.conf import settings

from players.provider_keys import source_of
from players.tokens import digest_of
from unoserver.providers import Provider
from unoserver.reading import Json
from unoserver.refusals import Invalid

# Never `none` or HMAC, whose key would be the public one.
ALGORITHMS = ("RS256", "ES256")
OLDEST = timedelta(days=1)
_LEEWAY_SECONDS = 60
# Google says that its tokens may name it either way.
_OTHER_SPELLINGS = {"https://accounts.google.com": ["accounts.google.com"]}


class BadIdToken(Exception):
    """The token proves nothing. The message can be shown."""


class Claim(NamedTuple):
    provider: Provider
    subject: str
    digest: bytes
    client_id: str
    # Empty, unless the app has passed it on.
    authorization_code: str


def provider_named(name: str) -> Provider:
    providers: dict[str, Provider] = settings.UNO_OIDC_PROVIDERS
    if name.lower() not in providers:
        offered = ", ".join(providers) or "none"
        raise Invalid("provider", f"This server's sign-in providers are: {offered}.")
    return providers[name.lower()]


def verify(body: Json) -> Claim:
    """Say who the provider vouches for. It may wait for keys, so call it outside a transaction."""
    provider, id_token = provider_named(body["provider"]), body["id_token"]
    try:
        claims = _decoded(provider, id_token)
    except (jwt.PyJWTError, TypeError, OverflowError) as error:
        raise BadIdToken(f"That id token is not valid: {str(error).rstrip('.')}.") from None
    audiences = [claims["aud"]] if isinstance(claims["aud"], str) else claims["aud"]
    if not set(audiences) <= set(provider.client_ids):
        raise BadIdToken("That id token is also meant for an audience that is not ours.")
    # Anyone who has the token can read its nonce, so only what hashes to that proves anything.
    if str(claims["nonce"]).lower() != digest_of(body["nonce"]).hex():
        raise BadIdToken("That id token's nonce must be the SHA-256 of `nonce`, in hex.")
    if int(claims["iat"]) < time.time() - OLDEST.total_seconds():
        raise BadIdToken("That id token was issued more than a day ago.")
    if not 0 < len(claims["sub"]) <= 255 or not claims["sub"].isprintable():
        raise BadIdToken("That id token names no subject.")
    code = body.get("authorization_code", "")
    return Claim(provider, claims["sub"], digest(id_token), audiences[0], code)


def digest(id_token: str) -> bytes:
    """Hash an id token without its signature, since it can be given several that are all valid."""
    return digest_of(id_token.rpartition(".")[0].replace("=", ""))


def _decoded(provider: Provider, id_token: str) -> dict[str, Any]:
    header = jwt.get_unverified_header(id_token)
    if header.get("alg") not in ALGORITHMS:
        raise BadIdToken(f"An id token's algorithm must be {' or '.join(ALGORITHMS)}.")
    if (key := source_of(provider.issuer).key(header.get("kid"))) is None:
        raise BadIdToken("That id token is signed with a key that the provider does not list.")
    return jwt.decode(
        id_token,
        key,
        algorithms=ALGORITHMS,
        audience=provider.client_ids,
        issuer=[provider.issuer, *_OTHER_SPELLINGS.get(provider.issuer, [])],
        leeway=_LEEWAY_SECONDS,
        options={"require": ["iss", "sub", "aud", "exp", "iat", "nonce"]},
    )
