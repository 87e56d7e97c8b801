from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from players.errors import OutOfScope
from players.models import Player, Token
from players.tokens import find_token
from unoserver import callers
from unoserver.rest import scopes


def secret_of(request: Request) -> str:
    scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    if scheme.lower() != "bearer":
        raise AuthenticationFailed("Sign in, and send the token as `Authorization: Bearer …`.")
    return str(secret.strip())


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token]:
        # Not PATCH or DELETE: a thief who uses up the rate must not keep the owner from ending it.
        for_change = request.method in ("POST", "PUT")
        view = (request.parser_context or {})["view"]
        # A view can bring its own way to find the token, to read more in the same statement.
        find = getattr(view, "find_token", find_token)
        if (token := find(secret_of(request), for_change=for_change)) is None:
            raise AuthenticationFailed("That token is not valid. Sign in again.")
        handler = getattr(view, str(request.method).lower(), None)
        if token.scope != "full" and not scopes.reaches(token.scope, handler):
            raise OutOfScope(token.scope)
        request.META[callers.PLAYER] = token.player_id
        return token.player, token


class BearerTokenScheme(OpenApiAuthenticationExtension):
    target_class = BearerToken
    name = "bearerToken"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def player_of(request: Request) -> Player:
    player: object = request.user
    assert isinstance(player, Player)
    return player


def device_of(request: Request) -> Token:
    device: object = request.auth
    assert isinstance(device, Token)
    return device
