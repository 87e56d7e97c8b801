from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import AuthenticationFailed, NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players import (
    emails,
    id_tokens,
    identities,
    lending,
    limits,
    names,
    recovery,
    serializers,
    services,
)
from players.authentication import device_of, player_of
from players.models import Player
from unoserver.rest import pages
from unoserver.rest.bodies import idempotency_key
from unoserver.rest.schema import IDEMPOTENCY_KEY, operation


def secret_answer(answer: Any) -> Response:
    return Response(answer, 201, headers={"Cache-Control": "no-store"})


def _signed_in(player: Player, token: str) -> Response:
    return secret_answer(serializers.SignedInSerializer({"player": player, "token": token}).data)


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
        parameters=[serializers.NameQuery],
        answers={200: serializers.PlayerSerializer},
        refusals={404: "not_found"},
        scope="read",
    )
    def get(self, request: Request) -> Response:
        if (player := names.named(serializers.NameQuery.read(request)["username"])) is None:
            raise NotFound("Nobody has that name.")
        return Response(serializers.PlayerSerializer(player).data)

    @operation(
        "createPlayer",
        "Sign up",
        tag="players",
        body=serializers.NewPlayerSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: serializers.SignedInSerializer},
        refusals={403: "banned", 409: "username_taken"},
        signed_in=False,
    )
    def post(self, request: Request) -> Response:
        """Repeated within the hour under a long random key, it gives that player a new token."""
        limits.count(limits.SIGN_UPS, limits.address_of(request))
        body, key = serializers.NewPlayerSerializer.read(request), idempotency_key(request)
        return _signed_in(*services.sign_up(key, **body))


class TokensView(APIView):
    authentication_classes = permission_classes = ()

    @operation(
        "createToken",
        "Sign in on a device",
        tag="players",
        body=serializers.CredentialsSerializer,
        answers={201: serializers.SignedInSerializer},
        parameters=[IDEMPOTENCY_KEY],
        refusals={401: "not_authenticated", 403: "banned", 409: "identity_taken"},
        signed_in=False,
    )
    def post(self, request: Request) -> Response:
        """A code or an id token works once, but for an hour under the same long random key.

        An id token that matches nobody makes a new player.
        """
        limits.count(limits.SIGN_INS, address := limits.address_of(request))
        body = serializers.CredentialsSerializer.read(request)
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


def count_password_guess(request: Request) -> None:
    # By id, since a token is enough to change the name.
    limits.count(limits.OWN_PASSWORD_GUESSES, player_of(request).id)


class AccountView(APIView):
    """Routed by the games app, which adds deletion: that has to resign games first."""

    @operation(
        "getAccount",
        "Read my account",
        tag="players",
        answers={200: serializers.AccountSerializer},
        scope="read",
    )
    def get(self, request: Request) -> Response:
        context = {"scope": device_of(request).scope}
        return Response(serializers.AccountSerializer(player_of(request), context=context).data)

    @operation(
        "changeAccount",
        "Change my name, password, email address, or who may invite me",
        tag="players",
        body=serializers.AccountChangeSerializer,
        answers={200: serializers.AccountSerializer},
        refusals={403: "not_allowed", 409: "username_taken"},
    )
    def patch(self, request: Request) -> Response:
        body = serializers.AccountChangeSerializer.read(request)
        count_password_guess(request)
        emails.count_change(player_of(request), body.get("email", ""), limits.address_of(request))
        player = services.change_account(device_of(request), **body)
        return Response(serializers.AccountSerializer(player).data)


def devices_json(request: Request) -> Any:
    devices = player_of(request).tokens.order_by("created_at")
    context = {"device": device_of(request)}
    return serializers.DeviceSerializer(devices, many=True, context=context).data


class DevicesView(APIView):
    @operation(
        "listDevices",
        "List the devices that I am signed in on",
        tag="players",
        parameters=[serializers.DevicesQuery],
        answers={200: serializers.DeviceListJson},
    )
    def get(self, request: Request) -> Response:
        query, context = serializers.DevicesQuery.read(request), {"device": device_of(request)}
        found, cursor = pages.by_key(player_of(request).tokens.all(), ["created_at", "id"], query)
        results = [serializers.DeviceSerializer(it, context=context).data for it in found]
        return pages.page(request, results, cursor)

    @operation(
        "createScopedToken",
        "Make a token for a bot or an auditor",
        tag="players",
        body=serializers.NewDeviceSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: serializers.LentTokenSerializer},
        refusals={409: "limit_reached"},
    )
    def post(self, request: Request) -> Response:
        """Repeated under a long random key, it gives the same device a new secret."""
        body, device = serializers.NewDeviceSerializer.read(request), device_of(request)
        lent, token = lending.lend(device, idempotency_key(request), **body)
        answer = {"device": lent, "token": token}
        return secret_answer(
            serializers.LentTokenSerializer(answer, context={"device": device}).data
        )


class DeviceView(APIView):
    @operation(
        "revokeDevice",
        "Sign a device out",
        tag="players",
        parameters=[OpenApiParameter("device_id", str, OpenApiParameter.PATH)],
        answers={204: None},
        refusals={404: "not_found"},
    )
    def delete(self, request: Request, device_id: UUID) -> Response:
        """Its token stops working, and its pushes end."""
        services.revoke_device(player_of(request), device_id)
        return Response(status=204)
