"""A cookie that keeps a browser's tokens, since Safari erases what scripts store.

It is sent to this path alone and stands in for no token, so no other route can be forged with it.
"""

import re
from datetime import timedelta
from typing import Annotated, TypedDict

from rest_framework.response import Response

from players import fields, limits
from players.fields import AccountJson, account_json
from players.models import Token
from players.tokens import digest_of
from unoserver.reading import Json, ListOf, Refined, Shape, String
from unoserver.refusals import Invalid, NotAllowed
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route

_COOKIE = "uno_sessions"
# Browsers keep none for longer.
_LIFE = timedelta(days=400)
_MOST = 20


def _as_token(text: str, path: str) -> str:
    if not re.fullmatch(r"[\w-]+", text, re.ASCII):
        raise Invalid(path, "Must be a token.")
    return text


_SESSIONS = Shape(
    "KeptSessions",
    {"tokens": ListOf(Refined(String(100), _as_token), _MOST)},
    required=("tokens",),
    notes={"tokens": "They replace those in the cookie. With none, the cookie is removed."},
)


class SessionJson(TypedDict):
    account: AccountJson
    token: fields.SecretToken


class SessionListJson(TypedDict):
    results: Annotated[list[SessionJson], "Those that still work, in the order in which they came."]


def _require_own_page(request: Request) -> None:
    """Refuse another origin's page. `SameSite` alone would let in a neighboring subdomain."""
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    # Over plain HTTP, browsers send only the second.
    is_own = not origin or origin.partition("://")[2] == request.get_host()
    if not (site == "same-origin" if site else is_own):
        raise NotAllowed("Only this server's own pages may use its cookie.")


@Route(
    "PUT sessions",
    "players",
    {204: None},
    body=_SESSIONS,
    refusals={403: "not_allowed"},
    examples={"One token": {"tokens": ["<your token>"]}},
    signed_in=False,
    rates=[limits.SESSIONS],
)
def keep_sessions(request: Request, body: Json) -> Response:
    """Keep this browser's tokens in a cookie.

    It is for pages of this server's own origin. No script can read the cookie.
    """
    _require_own_page(request)
    response = Response(status=204)
    response.set_cookie(
        _COOKIE,
        ".".join(body["tokens"]),
        max_age=_LIFE if body["tokens"] else 0,
        path=request.path_info,
        secure=request.headers.get("Origin", "").startswith("https:") or request.is_secure(),
        httponly=True,
        samesite="Strict",
    )
    return response


@Route(
    "POST sessions",
    "players",
    {200: SessionListJson},
    refusals={403: "not_allowed"},
    signed_in=False,
    rates=[limits.SESSIONS],
)
def restore_sessions(request: Request) -> Response:
    """Get back the tokens in this browser's cookie.

    None of them is fresh afterwards.
    """
    _require_own_page(request)
    kept = request.COOKIES.get(_COOKIE, "").split(".")[:_MOST]
    secrets = {digest_of(it): it for it in kept if it}
    working = Token.objects.filter(digest__in=secrets, scope="full")
    working.exclude(fresh_until=None).update(fresh_until=None)
    players = {bytes(it.digest): it.player for it in working.select_related("player")}
    results = [
        {"account": account_json(players[digest]), "token": secret}
        for digest, secret in secrets.items()
        if digest in players
    ]
    return Response({"results": results}, headers={"Cache-Control": "no-store"})
