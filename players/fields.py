"""The readers and answers that the accounts' routes, and other features, share."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, TypedDict

from django.contrib.auth.password_validation import CommonPasswordValidator
from django.core import exceptions
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response

from players import emails, usernames
from players.models import INVITERS, Identity, Player, Token
from players.public import PlayerJson
from unoserver.reading import Json, Readers, Refined, Schema, Strictly, String, Time, one_of
from unoserver.refusals import Invalid
from unoserver.rest.scopes import Scope
from unoserver.rest.times import time_json

SHORTEST_PASSWORD = 8

# It reads a list of 20,000, so it is made only when it is needed.
_common_passwords = cache(CommonPasswordValidator)


def _uncommon(password: str, path: str) -> str:
    # Everyone who sent the schema's example as it stands would share the account.
    if password == "<a new password>":
        raise Invalid(path, "That is the example's blank. Put a password of your own there.")
    try:
        _common_passwords().validate(password)
    except exceptions.ValidationError:
        raise Invalid(path, "That is one of the commonest passwords. Choose another.") from None
    return password


# A name to look for. One that is being taken has a bound too.
USERNAME = Refined(String(), usernames.cleaned)
NEW_USERNAME = Refined(String(usernames.LONGEST), usernames.cleaned)
PASSWORD = String(256, trimmed=False)
NEW_PASSWORD = Refined(String(256, SHORTEST_PASSWORD, trimmed=False), _uncommon)
EMAIL = Refined(String(emails.LONGEST), emails.cleaned)
DEVICE_NAME = String(64)
ID_TOKEN_FIELDS: Readers = {"provider": String(32), "id_token": String(8192), "nonce": String(256)}
PROVIDER_FIELDS: Readers = {**ID_TOKEN_FIELDS, "authorization_code": String(1024)}

# For the bodies that have these fields.
NOTES = {
    "device_name": "For the player's list of devices.",
    "current_password": "In place of a fresh token.",
    "provider": "A name from `listSignInMethods`.",
    "nonce": "The raw one. The provider was given its SHA-256, in hex.",
    "authorization_code": "Apple's, so that its tokens can be revoked with the account.",
}
ID_TOKEN_EXAMPLE = {
    "provider": "<a provider's name>",
    "id_token": "<its id token>",
    "nonce": "<its nonce>",
}
SecretToken = Annotated[str, "Shown only once. Send it as a bearer token."]


_READ_ONLY = Schema(type="string", readOnly=True)


class AccountJson(PlayerJson):
    guest: Annotated[bool, "True until a password is set."]
    email: Annotated[
        str | None, "The confirmed address. A token with a scope is always told null.", _READ_ONLY
    ]
    unconfirmed_email: Annotated[
        str | None, "An address that has been asked to confirm. Null likewise.", _READ_ONLY
    ]
    invitations: Annotated[str, "Who may invite me.", one_of(INVITERS)]


class DeviceJson(TypedDict):
    id: str
    name: str
    created_at: Time
    last_used_at: Annotated[Time | None, "Rounded down to the hour. Null if it is not known."]
    scope: Annotated[str, "`full`, `play` or `read`. More may be added.", Strictly(Scope)]
    current: Annotated[
        bool, "True for the device that is asking.", Schema(type="boolean", readOnly=True)
    ]


class IdentityJson(TypedDict):
    provider: str
    issuer: str
    subject: Annotated[str, "The provider's id for me."]
    created_at: Time


def require_only(given: Json, needed: Sequence[str], optional: Sequence[str] = ()) -> None:
    """Refuse a body that lacks a field of its kind of credentials, or has one of another kind."""
    errors = {name: ["This field is required."] for name in needed if name not in given}
    for name in given.keys() - {*needed, *optional}:
        errors[name] = [f"Does not go with {needed[0]}."]
    if errors:
        raise ValidationError(errors)


def player_json(player: Player) -> PlayerJson:
    return {"id": str(player.id), "username": player.username, "bot": player.bot}


def account_json(player: Player, scope: str = "full") -> AccountJson:
    return {
        **player_json(player),
        "guest": player.is_guest,
        "email": player.email or None if scope == "full" else None,
        "unconfirmed_email": player.unconfirmed_email or None if scope == "full" else None,
        "invitations": player.takes_invitations_from,
    }


def device_json(device: Token, asking: Token) -> DeviceJson:
    return {
        "id": str(device.id),
        "name": device.device_name,
        "created_at": time_json(device.created_at),
        "last_used_at": time_json(device.last_used_at),
        "scope": device.scope,
        "current": device == asking,
    }


def identity_json(identity: Identity) -> IdentityJson:
    return {
        "provider": identity.provider,
        "issuer": identity.issuer,
        "subject": identity.subject,
        "created_at": time_json(identity.created_at),
    }


def secret_answer(answer: Any) -> Response:
    return Response(answer, 201, headers={"Cache-Control": "no-store"})
