"""A player's devices, and their tokens with a scope."""

from datetime import datetime
from typing import TypedDict
from uuid import UUID

from django.db import transaction
from rest_framework.response import Response

from players import accounts, fields, proof, scoped_tokens
from players.authentication import device_of, player_of
from players.fields import DeviceJson, device_json, secret_answer
from players.idempotency import SecretKey
from players.models import Player
from unoserver.reading import Json, Refined, Shape, String, Word
from unoserver.rest import pages
from unoserver.rest.idempotency import Repeats
from unoserver.rest.queries import Query
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route
from unoserver.rest.scopes import SCOPES

_NEW_DEVICE = Shape(
    "NewDevice",
    {
        "scope": Refined(String(), Word(SCOPES[:-1])),
        "device_name": fields.DEVICE_NAME,
        "current_password": fields.PASSWORD,
    },
    required=("scope",),
    notes={
        **fields.NOTES,
        "scope": "`read` reads my games. `play` also makes, joins and plays them.",
    },
)


class DevicesQuery(Query):
    cursor = pages.KeyCursor(datetime, UUID)
    limit = pages.limit(100, 100)


class DeviceListJson(pages.Paged):
    results: list[DeviceJson]


class LentTokenJson(TypedDict):
    device: DeviceJson
    token: fields.SecretToken


@Route("GET me/devices", "players", {200: DeviceListJson}, query=DevicesQuery, despite_ban=True)
def list_devices(request: Request, query: Json) -> Response:
    """List the devices that I am signed in on."""
    found, cursor = pages.by_key(player_of(request).tokens.all(), ["created_at", "id"], query)
    return pages.page(request, [device_json(it, device_of(request)) for it in found], cursor)


def _key_of(request: Request, text: str) -> SecretKey | None:
    body = _NEW_DEVICE(request.json)
    return SecretKey.of(
        text, "lend", body["scope"], body.get("device_name", ""), player=player_of(request)
    )


def _issue(request: Request, key: SecretKey | None, player: Player) -> Response:
    body = _NEW_DEVICE(request.json)
    made, token = scoped_tokens.issue(
        device_of(request), key, body["scope"], body.get("device_name", "")
    )
    return secret_answer({"device": device_json(made, device_of(request)), "token": token})


@Route(
    "POST me/devices",
    "players",
    {201: LentTokenJson},
    body=_NEW_DEVICE,
    refusals={409: "limit_reached"},
    examples={"For a bot": {"scope": "play", "device_name": "My bot"}},
    guard=proof.ALWAYS,
    repeats=Repeats(_key_of, _issue),
)
@transaction.atomic
def create_scoped_token(request: Request, body: Json, key: SecretKey | None) -> Response:
    """Make a token for a bot or an auditor.

    Repeated under a long random key, it gives the same device a new secret.
    """
    answer = _issue(request, key, player_of(request))
    if key:
        key.keep(player_of(request))
    return answer


@Route(
    "DELETE me/devices/<id:device_id>",
    "players",
    {204: None},
    guard=proof.Guard(lambda device, given: given["device_id"] != device.pk),
    despite_ban=True,
)
def revoke_device(request: Request, device_id: UUID) -> None:
    """Sign a device out.

    Its token stops working, and its pushes end. Any but my own takes proof.
    """
    accounts.revoke_device(device_of(request), device_id)


@Route("DELETE me/other-devices", "players", {204: None}, guard=proof.ALWAYS, despite_ban=True)
def revoke_other_devices(request: Request) -> None:
    """Sign every other device out.

    Tokens with a scope end too. It takes proof.
    """
    accounts.revoke_other_devices(device_of(request))
