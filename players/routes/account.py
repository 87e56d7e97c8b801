"""Reading, changing and deleting one's own account."""

from players import accounts, deletion, emails, fields, limits, proof
from players.authentication import device_of, player_of
from players.fields import AccountJson, account_json
from players.models import INVITERS, Token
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
        **fields.NOTES,
        "email": "It is mailed a code for `confirmEmail`. An empty one removes the address.",
        "invitations": "Who may invite me.",
    },
)


def _changes_a_way_in(device: Token, given: Json) -> bool:
    """Count the name among them if there is a password, since signing in takes both."""
    body, player = given["body"], device.player
    renames = body.get("username", player.username) != player.username
    return "password" in body or "email" in body or (renames and not player.is_guest)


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
    refusals={409: "username_taken limit_reached"},
    examples={
        "Who may invite me": {"invitations": "anyone"},
        "A name and a password": {"username": "<a new name>", "password": "<a new password>"},
    },
    guard=proof.Guard(_changes_a_way_in),
)
def change_account(request: Request, body: Json) -> AccountJson:
    """Change my name, password, email address, or who may invite me.

    A password, an address, or a name that goes with a password takes proof.
    """
    emails.count_change(player_of(request), body.get("email", ""), limits.address_of(request))
    return account_json(accounts.change_account(device_of(request), **body))


@Route("DELETE me", "players", {204: None}, guard=proof.ALWAYS, despite_ban=True)
def delete_account(request: Request) -> None:
    """Delete my account.

    It answers once my tokens are dead and my name is hidden. My running games are resigned, and my
    waiting ones left, within moments. It takes proof, and cannot be undone.
    """
    deletion.delete_account(player_of(request))
