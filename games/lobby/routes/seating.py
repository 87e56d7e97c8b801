"""Getting into and out of a game before its deal."""

from uuid import UUID

from games.engine.moves import read_entropy
from games.lobby import tables
from games.lobby.invite_codes import load_by_invite
from games.lobby.invites import AdmissionJson, InviteJson, admission_json, invite_json
from games.lobby.tables import Entropy
from games.store.access import load_for
from games.store.answers import GameJson, my_game_json
from games.store.game_routes import TOO_LATE, game_change
from players import limits
from players.authentication import player_of
from unoserver.reading import Hex, Json, Shape, Text
from unoserver.refusals import Invalid
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route

PROMISE = Shape(
    "Promise",
    {"entropy_hash": Hex(32)},
    notes={
        "entropy_hash": "A promise of 32 new random bytes, as their hash. Show them to "
        "`addEntropy` once the game has a `deals_at`."
    },
)
_ENTROPY = Shape(
    "Entropy",
    {"entropy": read_entropy, "commitment": Hex(32), **PROMISE.fields},
    notes={
        "entropy": "32 random bytes, as hex: those that you promised, once the table has closed, "
        "and otherwise new ones, chosen after you saw the commitment.",
        "commitment": "The game's `commitment`, as you saw it. Needed with `entropy`.",
        **PROMISE.notes,
    },
)
_JOIN = Shape(
    "Join",
    {"invite_code": Text(64), **_ENTROPY.fields},
    notes={"invite_code": "Needed for a private game.", **_ENTROPY.notes},
)


_ENTROPY_EXAMPLE = {"entropy": "<32 random bytes, as hex>", "commitment": "<the game's commitment>"}
_CODE_RATES = (limits.INVITE_CODES, limits.INVITE_CODES_BY_ADDRESS)


def _entropy_of(given: Json) -> Entropy | None:
    if "entropy" not in given:
        return None
    if "commitment" not in given:
        raise Invalid("commitment", "This field is required.")
    return Entropy(given["entropy"], given["commitment"])


@Route("GET invites/<str:code>", "games", {200: InviteJson}, scope="read", rates=_CODE_RATES)
def get_invite(request: Request, code: str) -> InviteJson:
    """See what an invite code leads to."""
    game = load_by_invite(code, player := player_of(request))
    return {**invite_json(player, game), "admission": admission_json(player, game, has_code=True)}


@Route("GET games/<id:game_id>/join", "games", {200: AdmissionJson}, scope="read")
def get_admission(request: Request, game_id: UUID) -> AdmissionJson:
    """See whether I could take a seat."""
    return admission_json(player_of(request), load_for(player_of(request), game_id))


@game_change(
    "join",
    {403: "not_allowed", 409: "game_full game_not_active limit_reached on_vacation"},
    body=_JOIN,
    examples={
        "A public game": {},
        "With a code, and a part in the shuffle": {
            "invite_code": "<the game's code>",
            **_ENTROPY_EXAMPLE,
        },
    },
    rates=_CODE_RATES,
)
def join_game(request: Request, game_id: UUID, body: Json) -> GameJson:
    """Take a seat.

    If you already have one, you keep it.
    """
    offered = (body.get("invite_code"), _entropy_of(body), body.get("entropy_hash"))
    return my_game_json(request, tables.join_game(player_of(request), game_id, *offered))


@game_change(
    "entropy",
    {403: "not_seated not_allowed", 409: f"entropy_already_added entropy_not_promised {TOO_LATE}"},
    body=_ENTROPY,
    examples={"Before the deal": _ENTROPY_EXAMPLE},
)
def add_entropy(request: Request, game_id: UUID, body: Json) -> GameJson:
    """Mix randomness of my own into the deal.

    Promise it, or show what was promised. Plain entropy, with no promise, is taken once.
    """
    entropy, promise = _entropy_of(body), body.get("entropy_hash")
    if not (entropy or promise):
        raise Invalid("entropy", "This field is required, unless `entropy_hash` is sent.")
    return my_game_json(request, tables.add_entropy(player_of(request), game_id, entropy, promise))


@game_change("leave", {403: "not_seated", 409: TOO_LATE})
def leave_game(request: Request, game_id: UUID) -> GameJson:
    """Give up my seat.

    The game is cancelled if its host leaves, or the last person at a table with no host. After the
    deal, resign instead.
    """
    return my_game_json(request, tables.leave(player_of(request), game_id))
