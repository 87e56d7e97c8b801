"""Reading, changing and deleting one's own account."""

from players import accounts, emails, fields, limits
from players.authentication import device_of, player_of
from players.fields import AccountJson, account_json
from players.models import INVITERS
from unoserver.reading import Json, Refined, Shape, String, Word
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route

_CHANGE = Shape(
    "AccountChange",
    {
        "username": fields.NEW_USERNAME,
        "password": fields.NEW_PASSWORD,
        "current_password": fields.PASSWORD,
        "email": Refined(
            String(emails.LONGEST, 0), lambda it, path: it and emails.cleaned(it, path)
        ),
        "invitations": Word(INVITERS),
    },
    about="Only the fields that are sent change. Replacing a password signs out other devices.",
    notes={
        "current_password": "Needed with `password` or `email`, once there is a password.",
        "email": "It is mailed a code for `confirmEmail`. An empty one removes the address.",
        "invitations": "Who may invite me.",
    },
)


@Route("GET me", "players", {200: AccountJson}, scope="read")
def get_account(request: Request) -> AccountJson:
    """Read my account.

    The signed-in player's own account.
    """
    return account_json(player_of(request), device_of(request).scope)


@Route(
    "PATCH me",
    "players",
    {200: AccountJson},
    body=_CHANGE,
    refusals={403: "not_allowed", 409: "username_taken"},
    examples={
        "Who may invite me": {"invitations": "anyone"},
        "A name and a password": {"username": "<a new name>", "password": "<a new password>"},
    },
    rates=[limits.OWN_PASSWORD_GUESSES],
)
def change_account(request: Request, body: Json) -> AccountJson:
    """Change my name, password, email address, or who may invite me.

    The signed-in player's own account.
    """
    emails.count_change(player_of(request), body.get("email", ""), limits.address_of(request))
    return account_json(accounts.change_account(device_of(request), **body))


@Route("DELETE me", "players", {204: None})
def delete_account(request: Request) -> None:
    """Delete my account.

    Resigns my running games and leaves my waiting ones. It cannot be undone.
    """
    accounts.delete_account(player_of(request))
