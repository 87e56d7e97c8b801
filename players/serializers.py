from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from players import emails, usernames
from players.models import INVITERS, Player, Token
from unoserver.rest import pages
from unoserver.rest.bodies import Body, Flag, Keyword, Text
from unoserver.rest.queries import Query
from unoserver.rest.scopes import SCOPES

SHORTEST_PASSWORD = 8


class Username(Text):
    def to_internal_value(self, data: Any) -> str:
        return usernames.cleaned(super().to_internal_value(data))


class Email(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=emails.LONGEST, **options)

    def to_internal_value(self, data: Any) -> str:
        return emails.cleaned(super().to_internal_value(data))


class Time(serializers.DateTimeField):
    def __init__(self, **options: Any) -> None:
        super().__init__(format="%Y-%m-%dT%H:%M:%SZ", **options)


def _password(**options: Any) -> Text:
    return Text(max_length=256, trim_whitespace=False, **options)


def _device_name() -> Text:
    return Text(required=False, max_length=64, help_text="For the player's list of devices.")


class Proof(Body):
    current_password = _password(required=False, help_text="Needed once there is a password.")


class NameAndPassword(Body):
    username = Username(required=False, max_length=usernames.LONGEST)
    password = _password(required=False, min_length=SHORTEST_PASSWORD)


class NewPlayerSerializer(NameAndPassword):
    """With no password the player is a guest, who can add one later."""

    device_name = _device_name()
    bot = Flag(required=False, help_text="A program plays this account. It cannot be undone.")


class CredentialsSerializer(Body):
    """One of three: a name and password, a recovery code, or a provider's id token and nonce."""

    username = Username(required=False)
    password = _password(
        required=False,
        help_text="With `recovery_code`: a new one, of 8 or more, which signs other devices out.",
    )
    device_name = _device_name()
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


class AccountChangeSerializer(NameAndPassword):
    """Only the fields that are sent change. Replacing a password signs out other devices."""

    current_password = _password(
        required=False, help_text="Needed with `password` or `email`, once there is a password."
    )
    email = Email(
        required=False,
        allow_blank=True,
        help_text="It is mailed a code for `confirmEmail`. An empty one removes the address.",
    )
    invitations = Keyword(INVITERS, "Who may invite me.", required=False)


class NameQuery(Query):
    username = Username(help_text="The whole name, in any letter case.")


class PlayerSerializer(serializers.Serializer):
    id = serializers.CharField()
    username = serializers.CharField()
    bot = serializers.BooleanField(help_text="A program plays this account. Show it by the name.")


class AccountSerializer(PlayerSerializer):
    guest = serializers.BooleanField(source="is_guest", help_text="True until a password is set.")
    email = serializers.SerializerMethodField(
        help_text="The confirmed address. A token with a scope is always told null."
    )
    unconfirmed_email = serializers.SerializerMethodField(
        help_text="An address that has been asked to confirm. Null likewise."
    )
    invitations = Keyword(INVITERS, "Who may invite me.", source="takes_invitations_from")

    def get_email(self, player: Player) -> str | None:
        return self._private(player.email)

    def get_unconfirmed_email(self, player: Player) -> str | None:
        return self._private(player.unconfirmed_email)

    def _private(self, address: str) -> str | None:
        return None if self.context.get("scope", "full") != "full" else address or None


class SignedInSerializer(serializers.Serializer):
    player = PlayerSerializer()
    token = serializers.CharField(help_text="Shown only once. Send it as a bearer token.")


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
    device_name = _device_name()

    def validate_scope(self, scope: str) -> str:
        if scope.lower() not in (lent := SCOPES[:-1]):
            raise ValidationError(f"Must be one of: {', '.join(lent)}.")
        return scope.lower()


class LentTokenSerializer(serializers.Serializer):
    device = DeviceSerializer()
    token = serializers.CharField(help_text="Shown only once. Send it as a bearer token.")
