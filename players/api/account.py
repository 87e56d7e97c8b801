"""Reading and changing one's own account."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players import (
    emails,
    limits,
    services,
)
from players.api.fields import (
    Email,
    NameAndPassword,
    PlayerSerializer,
    count_password_guess,
    password_field,
)
from players.authentication import device_of, player_of
from players.models import INVITERS, Player
from unoserver.rest.bodies import Keyword
from unoserver.rest.schema import operation


class AccountChangeSerializer(NameAndPassword):
    """Only the fields that are sent change. Replacing a password signs out other devices."""

    current_password = password_field(
        required=False, help_text="Needed with `password` or `email`, once there is a password."
    )
    email = Email(
        required=False,
        allow_blank=True,
        help_text="It is mailed a code for `confirmEmail`. An empty one removes the address.",
    )
    invitations = Keyword(INVITERS, "Who may invite me.", required=False)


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


class AccountView(APIView):
    """Routed by the games app, which adds deletion: that has to resign games first."""

    @operation(
        "getAccount",
        "Read my account",
        tag="players",
        answers={200: AccountSerializer},
        scope="read",
    )
    def get(self, request: Request) -> Response:
        context = {"scope": device_of(request).scope}
        return Response(AccountSerializer(player_of(request), context=context).data)

    @operation(
        "changeAccount",
        "Change my name, password, email address, or who may invite me",
        tag="players",
        body=AccountChangeSerializer,
        answers={200: AccountSerializer},
        refusals={403: "not_allowed", 409: "username_taken"},
    )
    def patch(self, request: Request) -> Response:
        body = AccountChangeSerializer.read(request)
        count_password_guess(request)
        emails.count_change(player_of(request), body.get("email", ""), limits.address_of(request))
        player = services.change_account(device_of(request), **body)
        return Response(AccountSerializer(player).data)
