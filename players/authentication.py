from contextlib import suppress
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import APIException, AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS

from players import limits
from players.errors import OutOfScope
from players.models import Player, Token
from players.tokens import find_token
from unoserver import callers
from unoserver.refusals import Refusal
from unoserver.rest import scopes
from unoserver.rest.requests import Request


def secret_of(request: Request) -> str:
    scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    if scheme.lower() != "bearer":
        raise AuthenticationFailed("Sign in, and send the token as `Authorization: Bearer …`.")
    return str(secret.strip())


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Any) -> tuple[Player, Token] | None:
        route = request.route
        is_guarded = bool(route and route.guard)
        for_change = request.method not in SAFE_METHODS and not is_guarded
        if (token := self.find(request, for_change)) is None:
            raise AuthenticationFailed("That token is not valid. Sign in again.")
        # A thief who uses up the player's rate must not keep the owner from signing them out.
        if is_guarded:
            limits.count(limits.ACCOUNT_CHANGES, token.pk)
        if token.scope != "full" and route and not scopes.reaches(token.scope, route.scope):
            raise OutOfScope(token.scope)
        request.META[callers.PLAYER] = token.player_id
        return token.player, token

    def find(self, request: Request, for_change: bool) -> Token | None:
        despite_ban = bool(request.route and request.route.despite_ban)
        return find_token(secret_of(request), for_change=for_change, despite_ban=despite_ban)


class TokenOrVisitor(BearerToken):
    """Takes someone with no good token for a visitor."""

    def authenticate(self, request: Any) -> tuple[Player, Token] | None:
        with suppress(APIException, Refusal):
            return super().authenticate(request)
        return None


class BearerTokenScheme(OpenApiAuthenticationExtension):
    target_class = BearerToken
    match_subclasses = True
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
