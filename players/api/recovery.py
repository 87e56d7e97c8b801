"""Recovery codes, password resets and email confirmations."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from players import limits, mail, recovery
from players.api.fields import Email, Proof, Time, count_password_guess, secret_answer
from players.authentication import device_of, player_of
from unoserver.rest.bodies import Body, Text
from unoserver.rest.schema import IDEMPOTENCY_KEY, operation


class NewRecoveryCodeSerializer(Proof):
    """A guest sends nothing."""


class RecoveryCodeSerializer(serializers.Serializer):
    code = serializers.CharField(help_text="Shown only once. `createToken` takes it.")


class RecoveryCodeStatusSerializer(serializers.Serializer):
    created_at = Time(allow_null=True, help_text="Null if I have no code that still works.")


class PasswordResetSerializer(Body):
    email = Email()


class EmailConfirmationSerializer(Body):
    code = Text(max_length=128, help_text="From the mail.")


class RecoveryCodeView(APIView):
    @operation(
        "createRecoveryCode",
        "Make a recovery code",
        tag="players",
        body=NewRecoveryCodeSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: RecoveryCodeSerializer},
    )
    def post(self, request: Request) -> Response:
        """It signs me in once, and replaces the last one. So does the answer to a repeat."""
        body = NewRecoveryCodeSerializer.read(request)
        count_password_guess(request)
        return secret_answer({"code": recovery.replace_recovery_code(device_of(request), **body)})

    @operation(
        "getRecoveryCodeStatus",
        "See whether I have a recovery code",
        tag="players",
        answers={200: RecoveryCodeStatusSerializer},
    )
    def get(self, request: Request) -> Response:
        code = player_of(request).codes.filter(purpose="recovery").first()
        return Response(RecoveryCodeStatusSerializer(code or {"created_at": None}).data)


class PasswordResetsView(APIView):
    authentication_classes = permission_classes = ()

    @operation(
        "askForPasswordReset",
        "Have a recovery code mailed",
        tag="players",
        body=PasswordResetSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={202: None},
        signed_in=False,
    )
    def post(self, request: Request) -> Response:
        """The answer is the same whether or not a player has confirmed this address."""
        address = PasswordResetSerializer.read(request)["email"]
        mail.require()
        limits.count(limits.MAILS_BY_ADDRESS, limits.address_of(request))
        limits.count(limits.RESETS, address.lower())
        recovery.ask_for_reset(address)
        return Response(status=202)


class EmailConfirmationsView(APIView):
    authentication_classes = permission_classes = ()

    @operation(
        "confirmEmail",
        "Confirm an email address",
        tag="players",
        body=EmailConfirmationSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={204: None},
        refusals={409: "limit_reached"},
        signed_in=False,
    )
    def post(self, request: Request) -> Response:
        """It needs no token, so the mail can be opened on any device. It signs nobody in."""
        limits.count(limits.CODE_GUESSES, limits.address_of(request))
        recovery.confirm_email(EmailConfirmationSerializer.read(request)["code"])
        return Response(status=204)
