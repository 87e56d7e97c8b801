"""A Game as the API gives it: what its viewer sees, and what only a server has."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, Any, TypedDict, cast

from games.audit.shuffle import commitment_to
from games.engine.view import own_view, view_of
from games.seen.answers import SeenGameJson
from games.seen.game import History, me_json, seen_game_json
from games.store.access import Viewer, viewer_of
from games.store.models.game import VISIBILITIES
from games.store.server_moves import bot_turn
from games.store.snapshots import Snapshot
from players.authentication import device_of
from players.public import PlayerJson
from unoserver.database.clock import to_ms
from unoserver.reading import Json, one_of
from unoserver.rest.requests import Request


class ReceiptJson(TypedDict):
    """The server's signature on the game so far. Keep the latest, to expose any later rewriting."""

    game: str
    seq: int
    head: Annotated[str, "The hash of event `seq`."]
    key_id: str
    signature: Annotated[str, "Ed25519, as hex."]


GameName = Annotated[str | None, "Shown only to the host, and those seated or invited."]
Commitment = Annotated[str, "The hash of the seed from which every card comes."]


class GameJson(SeenGameJson):
    commitment: Commitment
    visibility: Annotated[str, one_of(VISIBILITIES)]
    reserved: Annotated[bool, "A public rematch, where a seat takes an invitation or the code."]
    invite_code: Annotated[str | None, "Shown only to the host and those seated."]
    name: GameName
    organiser: Annotated[PlayerJson | None, "The host, if they have no seat."]
    rated: Annotated[bool, "Settled at the deal."]
    seed: Annotated[str | None, "Published once the game is over."]
    receipt: ReceiptJson


# It may also run on the event loop, so it reads only the snapshot, such as its `marks`.
AddedFields = Callable[[Snapshot, Viewer], Mapping[str, Any]]
_ADDED: list[AddedFields] = []


def adds_to_game(fields: type) -> Callable[[AddedFields], AddedFields]:
    """Register, in a later feature's `hooks`, the function that gives a `TypedDict`'s fields."""

    def register(gather: AddedFields) -> AddedFields:
        GameJson.__annotations__.update(fields.__annotations__)
        _ADDED.append(gather)
        return gather

    return register


def game_json(game: Snapshot, viewer: Viewer) -> GameJson:
    """Build a Game by adding what is the viewer's own to what anyone may see."""
    answer = _public_json(_ByIdentity(game)).copy()
    if viewer.seat is not None:
        answer["me"] = me_json(own_view(game.table, viewer.seat))
    if viewer.sees_code:
        answer["invite_code"] = game.invite_code
    answer["name"] = viewer.name_of(game)
    for gather in _ADDED:
        cast(Json, answer).update(gather(game, viewer))
    return answer


class _ByIdentity:
    """Makes a snapshot a cache's key. It holds the snapshot, so that no other can get its `id`."""

    def __init__(self, game: Snapshot) -> None:
        self.game = game

    def __hash__(self) -> int:
        return id(self.game)

    def __eq__(self, other: object) -> bool:
        return hash(self) == hash(other)


# A move's answer and each of its listeners' pages come from one snapshot, within moments.
@lru_cache(maxsize=16)
def _public_json(key: _ByIdentity) -> GameJson:
    game = key.game
    table, view, receipt = game.table, view_of(game.table, None), game.receipt
    history = History(game.head.seq, to_ms(game.created_at), table.at, game.last_move, game.results)
    players = {seat: person.to_json() for seat, person in game.people.items()}
    bot = bot_turn(table) if view.uno_window else None
    return {
        **seen_game_json(receipt.game, view, history, players, bot),
        "visibility": game.visibility,
        "reserved": game.reserved,
        "invite_code": None,
        "name": None,
        "organiser": game.organiser.to_json() if game.organiser else None,
        "rated": game.rated and view.round > 0,
        "commitment": commitment_to(game.seed),
        "seed": game.seed.hex() if table.over else None,
        "receipt": {
            "game": receipt.game,
            "seq": receipt.seq,
            "head": receipt.head,
            "key_id": receipt.key_id,
            "signature": receipt.signature,
        },
    }


def my_game_json(request: Request, game: Snapshot) -> GameJson:
    return game_json(game, viewer_of(device_of(request), game))
