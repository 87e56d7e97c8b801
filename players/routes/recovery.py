"""Recovery codes, password resets and email confirmations."""

from typing import Annotated, TypedDict

from rest_framework.response import Response

from players import fields, limits, mail, proof, recovery
from players.authentication import device_of, player_of
from players.fields import secret_answer
from unoserver.reading import Json, Shape, String, Time
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route
from unoserver.rest.times import time_json

_NEW_CODE = Shape(
    "NewRecoveryCode",
    {"current_password": fields.PASSWORD},
    notes=fields.NOTES,
)
_RESET = Shape("PasswordReset", {"email": fields.EMAIL}, required=("email",))
_CONFIRMATION = Shape(
    "EmailConfirmation", {"code": String(128)}, required=("code",), notes={"code": "From the mail."}
)


class RecoveryCodeJson(TypedDict):
    code: Annotated[str, "Shown only once. `createToken` takes it."]


class RecoveryCodeStatusJson(TypedDict):
    created_at: Annotated[Time | None, "Null if I have no code that still works."]


@Route(
    "POST me/recovery-code",
    "players",
    {201: RecoveryCodeJson},
    body=_NEW_CODE,
    guard=proof.ALWAYS,
)
def create_recovery_code(request: Request, body: Json) -> Response:
    """Make a recovery code.

    It signs me in once, and replaces the last one. So does the answer to a repeat.
    """
    return secret_answer({"code": recovery.replace_recovery_code(device_of(request))})


@Route("GET me/recovery-code", "players", {200: RecoveryCodeStatusJson})
def get_recovery_code_status(request: Request) -> RecoveryCodeStatusJson:
    """See whether I have a recovery code."""
    code = player_of(request).codes.filter(purpose="recovery").first()
    return {"created_at": time_json(code.created_at) if code else None}


@Route(
    "POST password-resets",
    "players",
    {202: None},
    body=_RESET,
    examples={"By address": {"email": "<your address>"}},
    signed_in=False,
    rates=[limits.MAILS_BY_ADDRESS],
)
def ask_for_password_reset(request: Request, body: Json) -> None:
    """Have a recovery code mailed.

    The answer is the same whether or not a player has confirmed this address.
    """
    mail.require()
    limits.count(limits.RESETS, body["email"].lower())
    recovery.ask_for_reset(body["email"])


@Route(
    "POST email-confirmations",
    "players",
    {204: None},
    body=_CONFIRMATION,
    refusals={409: "limit_reached"},
    examples={"With the mail's code": {"code": "<the code in the mail>"}},
    signed_in=False,
    rates=[limits.CODE_GUESSES],
)
def confirm_email(request: Request, body: Json) -> None:
    """Confirm an email address.

    It needs no token, so the mail can be opened on any device. It signs nobody in.
    """
    recovery.confirm_email(body["code"])
