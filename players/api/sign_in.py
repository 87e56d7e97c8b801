"""Signing up and signing in, and finding a player by name."""

from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import AuthenticationFailed, NotFound, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players import (
    id_tokens,
    identities,
    limits,
    names,
    recovery,
    services,
)
from players.api.fields import (
    SHORTEST_PASSWORD,
    NameAndPassword,
    PlayerSerializer,
    Username,
    device_name_field,
    password_field,
    secret_answer,
)
from players.models import Player
from unoserver.rest.bodies import Body, Flag, Text, idempotency_key
from unoserver.rest.queries import Query
from unoserver.rest.schema import IDEMPOTENCY_KEY, operation


class NewPlayerSerializer(NameAndPassword):
    """With no password the player is a guest, who can add one later."""

    device_name = device_name_field()
    bot = Flag(required=False, help_text="A program plays this account. It cannot be undone.")


class CredentialsSerializer(Body):
    """One of three: a name and password, a recovery code, or a provider's id token and nonce."""

    username = Username(required=False)
    password = password_field(
        required=False,
        help_text="With `recovery_code`: a new one, of 8 or more, which signs other devices out.",
    )
    device_name = device_name_field()
    recovery_code = Text(required=False, max_length=128, help_text="Saved, or from a reset's mail.")
    provider = Text(required=False, max_length=32, help_text="A name from `listSignInMethods`.")
    id_token = Text(required=False, max_length=8192)
    nonce = Text(required=False, max_length=256, help_text="As it was given to the provider.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if "recovery_code" in given:
            needed, optional = ["recovery_code"], ["password"]
        elif given.keys() & {"provider", "id_token", "nonce"}:
            needed, optional = ["provider", "id_token", "nonce"], []
        else:
            needed, optional = ["username", "password"], []
        errors = {name: ["This field is required."] for name in needed if name not in given}
        for name in given.keys() - {*needed, *optional, "device_name"}:
            errors[name] = [f"Does not go with {needed[0]}."]
        if "password" in optional and 0 < len(given.get("password", "")) < SHORTEST_PASSWORD:
            errors["password"] = [f"Must have at least {SHORTEST_PASSWORD} characters."]
        if errors:
            raise ValidationError(errors)
        return given


class NameQuery(Query):
    username = Username(help_text="The whole name, in any letter case.")


class SignedInSerializer(serializers.Serializer):
    player = PlayerSerializer()
    token = serializers.CharField(help_text="Shown only once. Send it as a bearer token.")


def _signed_in(player: Player, token: str) -> Response:
    return secret_answer(SignedInSerializer({"player": player, "token": token}).data)


class PlayersView(APIView):
    def get_authenticators(self) -> list[Any]:
        return [] if self._is_sign_up() else super().get_authenticators()

    def get_permissions(self) -> Any:
        return [] if self._is_sign_up() else super().get_permissions()

    def _is_sign_up(self) -> bool:
        # The schema's generator first asks with no request.
        return getattr(self.request, "method", None) == "POST"

    @operation(
        "findPlayer",
        "Find a player by name",
        tag="players",
        parameters=[NameQuery],
        answers={200: PlayerSerializer},
        refusals={404: "not_found"},
        scope="read",
    )
    def get(self, request: Request) -> Response:
        if (player := names.named(NameQuery.read(request)["username"])) is None:
            raise NotFound("Nobody has that name.")
        return Response(PlayerSerializer(player).data)

    @operation(
        "createPlayer",
        "Sign up",
        tag="players",
        body=NewPlayerSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: SignedInSerializer},
        refusals={403: "banned", 409: "username_taken"},
        signed_in=False,
    )
    def post(self, request: Request) -> Response:
        """Repeated within the hour under a long random key, it gives that player a new token."""
        limits.count(limits.SIGN_UPS, limits.address_of(request))
        body, key = NewPlayerSerializer.read(request), idempotency_key(request)
        return _signed_in(*services.sign_up(key, **body))


class TokensView(APIView):
    authentication_classes = permission_classes = ()

    @operation(
        "createToken",
        "Sign in on a device",
        tag="players",
        body=CredentialsSerializer,
        answers={201: SignedInSerializer},
        parameters=[IDEMPOTENCY_KEY],
        refusals={401: "not_authenticated", 403: "banned", 409: "identity_taken"},
        signed_in=False,
    )
    def post(self, request: Request) -> Response:
        """A code or an id token works once, but for an hour under the same long random key.

        An id token that matches nobody makes a new player.
        """
        limits.count(limits.SIGN_INS, address := limits.address_of(request))
        body = CredentialsSerializer.read(request)
        if "recovery_code" in body:
            limits.count(limits.CODE_GUESSES, address)
            return _signed_in(*recovery.recover(idempotency_key(request), **body))
        if "provider" in body:
            key, device_name = idempotency_key(request), body.get("device_name", "")
            try:
                claim = id_tokens.verify(body["provider"], body["id_token"], body["nonce"])
                return _signed_in(*identities.sign_in(key, claim, device_name, address))
            except id_tokens.BadIdToken as bad:
                raise AuthenticationFailed(str(bad)) from None
        limits.count(limits.PASSWORD_GUESSES, names.as_seen(body["username"]))
        return _signed_in(*services.sign_in(**body))
