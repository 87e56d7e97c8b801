"""Proving that an account is one's own, and starting over when that cannot be done."""

from typing import Annotated, TypedDict

from players import fields, id_tokens, limits, proof, start_over
from players.authentication import device_of, player_of
from players.idempotency import SecretKey
from players.models import Token
from unoserver.reading import Json, Refined, Shape, String, Time, one_of
from unoserver.refusals import NotAllowed
from unoserver.rest.idempotency import Repeats
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route
from unoserver.rest.times import time_json

_PROOF = Shape(
    "NewProof",
    {"password": fields.PASSWORD, "recovery_code": String(128), **fields.PROVIDER_FIELDS},
    about="One of three: the password, a recovery code, or a provider's id token and nonce.",
    notes={**fields.NOTES, "recovery_code": "A saved one stays good. A mailed one is spent."},
)
_CANCELLATION = Shape(
    "StartOverCancellation",
    {"code": String(128)},
    required=("code",),
    notes={"code": "From the mail."},
)


class WaysInJson(TypedDict):
    ways: Annotated[list[Annotated[str, one_of(proof.WAYS)]], "The account's ways in."]
    needed: Annotated[bool, "Whether this token must give proof to change them."]
    start_over_at: Annotated[Time | None, "If this device has asked to start over: from when."]


def _ways_in_json(device: Token) -> WaysInJson:
    return {
        "ways": proof.ways_of(device.player),
        "needed": proof.is_needed(device),
        "start_over_at": time_json(device.player.start_over_at),
    }


def _of_one_kind(given: Json, path: str) -> Json:
    if given.keys() & fields.PROVIDER_FIELDS:
        fields.require_only(given, [*fields.ID_TOKEN_FIELDS], ["authorization_code"])
    else:
        fields.require_only(given, ["recovery_code" if "recovery_code" in given else "password"])
    return given


def _key_of(request: Request, text: str) -> SecretKey | None:
    body, device = _PROOF(request.json), device_of(request)
    return SecretKey.of(text, "prove", str(device.pk), sorted(body.items()), player=device.player)


@Route("GET me/proof", "players", {200: WaysInJson}, despite_ban=True)
def get_proof(request: Request) -> WaysInJson:
    """See my ways in, and whether this token needs proof."""
    return _ways_in_json(device_of(request))


@Route(
    "POST me/proof",
    "players",
    {204: None},
    body=Refined(_PROOF, _of_one_kind),
    examples={
        "By password": {"password": "<your password>"},
        "By recovery code": {"recovery_code": "<your recovery code>"},
        "Through a provider": fields.ID_TOKEN_EXAMPLE,
    },
    guard=proof.NEVER,
    despite_ban=True,
    repeats=Repeats(_key_of, lambda request, key, player: None),
)
def give_proof(request: Request, body: Json, key: SecretKey | None) -> None:
    """Prove that the account is mine.

    This token is then fresh for 15 minutes. Wrong proof is `not_allowed`.
    """
    device, address = device_of(request), limits.address_of(request)
    if "password" in body:
        proof.give_password(device, address, body["password"])
    elif "recovery_code" in body:
        proof.give_code(device, key, address, body["recovery_code"])
    else:
        try:
            proof.give_claim(device, key, id_tokens.verify(body))
        except id_tokens.BadIdToken as bad:
            raise NotAllowed(str(bad)) from None


@Route("POST me/start-over", "players", {202: WaysInJson}, guard=proof.NEVER, despite_ban=True)
def ask_to_start_over(request: Request) -> WaysInJson:
    """Ask to start over, having lost every way in.

    From 14 days later, this token's first request that takes proof makes it fresh. The use of a
    way in, or a request from another device with no scope, cancels that.
    """
    limits.count(limits.START_OVERS, (device := device_of(request)).pk)
    start_over.ask(device)
    device.player.refresh_from_db()
    return _ways_in_json(device)


@Route("DELETE me/start-over", "players", {204: None}, guard=proof.NEVER, despite_ban=True)
def cancel_start_over(request: Request) -> None:
    """Withdraw the request to start over."""
    player_of(request).cancel_start_over()


@Route(
    "POST start-over-cancellations",
    "players",
    {204: None},
    body=_CANCELLATION,
    examples={"With the mail's code": {"code": "<the code that cancels>"}},
    signed_in=False,
    rates=[limits.CODE_GUESSES],
)
def cancel_start_over_by_code(request: Request, body: Json) -> None:
    """Cancel a device's request to start over.

    It needs no token, so the mail can be opened on any device. It signs nobody in.
    """
    start_over.cancel_with(body["code"])
