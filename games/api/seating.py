"""Getting into and out of a game before its deal."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import shapes
from games.api.bodies import NO_FIELDS, Shape
from games.api.game_answer import InviteJson
from games.api.once import Fields, game_once
from games.api.operations import TOO_LATE, game_change
from games.engine import words
from games.engine.errors import Invalid
from games.engine.moves import Move, read_entropy
from games.engine.reading import Hex, Text
from games.selectors.snapshots import Snapshot, load_by_invite
from games.services import invite_codes
from games.services.lobby import Entropy, add_entropy, join_game
from games.services.play import make_move
from players import limits
from players.authentication import player_of
from players.models import Player
from unoserver.rest.schema import operation

_ENTROPY = Shape(
    "Entropy",
    {"entropy": read_entropy, "commitment": Hex(32)},
    required=("entropy", "commitment"),
    notes={
        "entropy": "32 random bytes, as hex, chosen after you saw the commitment.",
        "commitment": "The game's `commitment`, as you saw it. Needed with `entropy`.",
    },
)
_JOIN = Shape(
    "Join",
    {"invite_code": Text(64), **_ENTROPY.fields},
    notes={"invite_code": "Needed for a private game.", **_ENTROPY.notes},
)


def lobby_move(request: Request, game_id: UUID, kind: words.LobbyMove) -> Response:
    def change(player: Player, given: Fields) -> Snapshot:
        return make_move(player, game_id, Move(kind)).after

    return game_once(request, NO_FIELDS.read, change)


def _entropy_of(given: Fields) -> Entropy:
    if "commitment" not in given:
        raise Invalid("commitment", "This field is required.")
    return Entropy(given["entropy"], given["commitment"])


def _count_invite_code(request: Request) -> None:
    limits.count(limits.INVITE_CODES, player_of(request).id)
    limits.count(limits.INVITE_CODES_BY_ADDRESS, limits.address_of(request))


class InviteView(APIView):
    @operation(
        "getInvite",
        "See what an invite code leads to",
        tag="games",
        answers={200: InviteJson},
        refusals={404: "not_found"},
        scope="read",
    )
    def get(self, request: Request, code: str) -> Response:
        _count_invite_code(request)
        game = load_by_invite(invite_codes.as_stored(code), player_of(request))
        return Response(shapes.invite_json(game))


class JoinView(APIView):
    @game_change(
        "joinGame",
        "Take a seat",
        {403: "not_allowed", 409: "game_full game_not_active limit_reached"},
        _JOIN,
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        """If you already have one, you keep it."""
        _count_invite_code(request)

        def change(player: Player, given: Fields) -> Snapshot:
            entropy = _entropy_of(given) if "entropy" in given else None
            return join_game(player, game_id, given.get("invite_code"), entropy)

        return game_once(request, _JOIN.read, change)


class EntropyView(APIView):
    @game_change(
        "addEntropy",
        "Mix randomness of my own into the deal",
        {403: "not_seated", 409: f"entropy_already_added {TOO_LATE}"},
        _ENTROPY,
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        """Once, before the deal. To have the time against bots, make the game `by_host`."""

        def change(player: Player, given: Fields) -> Snapshot:
            return add_entropy(player, game_id, _entropy_of(given))

        return game_once(request, _ENTROPY.read, change)


class LeaveView(APIView):
    @game_change("leaveGame", "Give up my seat", {403: "not_seated", 409: TOO_LATE})
    def post(self, request: Request, game_id: UUID) -> Response:
        """If the host leaves, the game is cancelled. After the deal, resign instead."""
        return lobby_move(request, game_id, "leave")
