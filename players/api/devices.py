"""A player's devices, and the tokens that they lend."""

from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players import (
    lending,
    services,
)
from players.api.fields import (
    Time,
    device_name_field,
    secret_answer,
)
from players.authentication import device_of, player_of
from players.models import Token
from unoserver.rest import pages
from unoserver.rest.bodies import Body, Text, idempotency_key
from unoserver.rest.queries import Query
from unoserver.rest.schema import IDEMPOTENCY_KEY, operation
from unoserver.rest.scopes import SCOPES


class DeviceSerializer(serializers.Serializer):
    id = serializers.CharField()
    name = serializers.CharField(source="device_name")
    created_at = Time()
    scope = serializers.CharField(help_text="`full`, `play` or `read`. More may be added.")
    current = serializers.SerializerMethodField(help_text="True for the device that is asking.")

    def get_current(self, device: Token) -> bool:
        return bool(device == self.context["device"])


class DevicesQuery(Query):
    cursor = pages.KeyCursor(datetime, UUID)
    limit = pages.limit(100, 100)


class DeviceListJson(pages.Paged):
    results: list[Annotated[dict[str, Any], DeviceSerializer]]


class NewDeviceSerializer(Body):
    scope = Text(help_text="`read` reads my games. `play` also makes, joins and plays them.")
    device_name = device_name_field()

    def validate_scope(self, scope: str) -> str:
        if scope.lower() not in (lent := SCOPES[:-1]):
            raise ValidationError(f"Must be one of: {', '.join(lent)}.")
        return scope.lower()


class LentTokenSerializer(serializers.Serializer):
    device = DeviceSerializer()
    token = serializers.CharField(help_text="Shown only once. Send it as a bearer token.")


def devices_json(request: Request) -> Any:
    devices = player_of(request).tokens.order_by("created_at")
    context = {"device": device_of(request)}
    return DeviceSerializer(devices, many=True, context=context).data


class DevicesView(APIView):
    @operation(
        "listDevices",
        "List the devices that I am signed in on",
        tag="players",
        parameters=[DevicesQuery],
        answers={200: DeviceListJson},
    )
    def get(self, request: Request) -> Response:
        query, context = DevicesQuery.read(request), {"device": device_of(request)}
        found, cursor = pages.by_key(player_of(request).tokens.all(), ["created_at", "id"], query)
        results = [DeviceSerializer(it, context=context).data for it in found]
        return pages.page(request, results, cursor)

    @operation(
        "createScopedToken",
        "Make a token for a bot or an auditor",
        tag="players",
        body=NewDeviceSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: LentTokenSerializer},
        refusals={409: "limit_reached"},
    )
    def post(self, request: Request) -> Response:
        """Repeated under a long random key, it gives the same device a new secret."""
        body, device = NewDeviceSerializer.read(request), device_of(request)
        lent, token = lending.lend(device, idempotency_key(request), **body)
        answer = {"device": lent, "token": token}
        return secret_answer(LentTokenSerializer(answer, context={"device": device}).data)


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
