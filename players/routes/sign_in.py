"""Signing up and signing in, and finding a player by name."""

from typing import TypedDict

from rest_framework.exceptions import AuthenticationFailed
from rest_framework.response import Response

from players import accounts, fields, id_tokens, identities, limits, names, recovery
from players.fields import player_json, secret_answer
from players.idempotency import SecretKey
from players.models import Player
from players.public import PlayerJson
from players.tokens import issue_token
from unoserver.reading import Flag, Json, Refined, Shape, String
from unoserver.refusals import NotFound
from unoserver.rest.idempotency import Repeats
from unoserver.rest.queries import Query, Read
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route

_NEW_PLAYER = Shape(
    "NewPlayer",
    {
        "username": fields.NEW_USERNAME,
        "password": fields.NEW_PASSWORD,
        "device_name": fields.DEVICE_NAME,
        "bot": Flag(),
    },
    about="With no password the player is a guest, who can add one later.",
    notes={**fields.NOTES, "bot": "A program plays this account. It cannot be undone."},
)
_CREDENTIALS = Shape(
    "Credentials",
    {
        "username": fields.USERNAME,
        "password": fields.PASSWORD,
        "device_name": fields.DEVICE_NAME,
        "recovery_code": String(128),
        **fields.PROVIDER_FIELDS,
    },
    about="One of three: a name and password, a recovery code, or a provider's id token and nonce.",
    notes={
        **fields.NOTES,
        "password": "With `recovery_code`: a new one, of 8 or more, which signs other devices out.",
        "recovery_code": "Saved, or from a reset's mail.",
    },
)


def _of_one_kind(given: Json, path: str) -> Json:
    if "recovery_code" in given:
        fields.require_only(given, ["recovery_code"], ["password", "device_name"])
        if "password" in given:
            fields.NEW_PASSWORD(given["password"], "password")
    elif given.keys() & fields.PROVIDER_FIELDS:
        fields.require_only(given, [*fields.ID_TOKEN_FIELDS], ["authorization_code", "device_name"])
    else:
        fields.require_only(given, ["username", "password"], ["device_name"])
    return given


class NameQuery(Query):
    username = Read(fields.USERNAME, help_text="The whole name, in any letter case.")


class SignedInJson(TypedDict):
    player: PlayerJson
    token: fields.SecretToken


def _signed_in(player: Player, token: str) -> Response:
    return secret_answer({"player": player_json(player), "token": token})


def _sign_in_again(request: Request, key: SecretKey, player: Player) -> Response:
    body = _NEW_PLAYER({"device_name": request.json.get("device_name")})
    return _signed_in(player, issue_token(player, body.get("device_name", "")))


def _sign_up_key(request: Request, text: str) -> SecretKey | None:
    body = _NEW_PLAYER(request.json)
    # `bot` is left out while it is false, since stored fingerprints lack it.
    return SecretKey.of(
        text, body.get("username"), body.get("password"), *["bot"] * body.get("bot", False)
    )


def _sign_in_key(request: Request, text: str) -> SecretKey | None:
    """Make the key of a sign-in that spends something. One by password can simply be done again."""
    body = _of_one_kind(_CREDENTIALS(request.json), "")
    if "recovery_code" in body:
        return SecretKey.of(text, "recover", body["recovery_code"], body.get("password"))
    if "id_token" in body:
        return SecretKey.of(text, "sign in", id_tokens.digest(body["id_token"]).hex())
    return None


@Route(
    "POST players",
    "players",
    {201: SignedInJson},
    body=_NEW_PLAYER,
    refusals={409: "username_taken"},
    examples={
        "A guest": {"device_name": "The docs page"},
        "With a password": {"username": "<a new name>", "password": "<a new password>"},
    },
    signed_in=False,
    rates=[limits.SIGN_UPS],
    repeats=Repeats(_sign_up_key, _sign_in_again),
)
def create_player(request: Request, body: Json, key: SecretKey | None) -> Response:
    """Sign up.

    Repeated within the hour under a long random key, it gives that player a new token.
    """
    return _signed_in(*accounts.sign_up(key, **body))


@Route(
    "GET players",
    "players",
    {200: PlayerJson},
    query=NameQuery,
    refusals={404: "not_found"},
    scope="read",
)
def find_player(request: Request, query: Json) -> PlayerJson:
    """Find a player by name."""
    if (player := names.named(query["username"])) is None:
        raise NotFound("Nobody has that name.")
    return player_json(player)


@Route(
    "POST tokens",
    "players",
    {201: SignedInJson},
    body=Refined(_CREDENTIALS, _of_one_kind),
    refusals={401: "not_authenticated", 409: "identity_taken"},
    examples={
        "By password": {"username": "<your name>", "password": "<your password>"},
        "By recovery code": {"recovery_code": "<your recovery code>"},
        "Through a provider": fields.ID_TOKEN_EXAMPLE,
    },
    signed_in=False,
    rates=[limits.SIGN_INS],
    repeats=Repeats(_sign_in_key, _sign_in_again),
)
def create_token(request: Request, body: Json, key: SecretKey | None) -> Response:
    """Sign in on a device.

    A code or an id token works once, but for an hour under the same long random key.

    An id token that matches nobody makes a new player.
    """
    address = limits.address_of(request)
    if "recovery_code" in body:
        limits.count(limits.CODE_GUESSES, address)
        return _signed_in(*recovery.recover(key, **body))
    if "provider" in body:
        try:
            claim = id_tokens.verify(body)
            return _signed_in(*identities.sign_in(key, claim, body.get("device_name", ""), address))
        except id_tokens.BadIdToken as bad:
            raise AuthenticationFailed(str(bad)) from None
    return _signed_in(*accounts.sign_in(address, **body))
