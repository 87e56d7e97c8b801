"""A Game as the API gives it: what its viewer sees, and what only a server has."""

from typing import Annotated, TypedDict

from games.audit.shuffle import commitment_to
from games.engine import words
from games.engine.standings import places
from games.engine.view import view_of
from games.seen.answers import SeatJson, SeenGameJson
from games.seen.game import History, seen_game_json
from games.seen.shapes import RulesJson
from games.store.access import viewer_of
from games.store.models.game import VISIBILITIES
from games.store.server_moves import bot_turn
from games.store.snapshots import Snapshot
from players.authentication import device_of
from unoserver.database.clock import to_ms
from unoserver.reading import one_of
from unoserver.rest.requests import Request


class ReceiptJson(TypedDict):
    """The server's signature on the game so far. Keep the latest, to expose any later rewriting."""

    game: str
    seq: int
    head: Annotated[str, "The hash of event `seq`."]
    key_id: str
    signature: Annotated[str, "Ed25519, as hex."]


Commitment = Annotated[str, "The hash of the seed from which every card comes."]


class InviteJson(TypedDict):
    id: str
    status: words.Status
    rules: RulesJson
    practice: bool
    commitment: Commitment
    seats: list[SeatJson]


class GameJson(SeenGameJson):
    commitment: Commitment
    visibility: Annotated[str, one_of(VISIBILITIES)]
    reserved: Annotated[bool, "A public rematch, where a seat takes an invitation or the code."]
    invite_code: Annotated[str | None, "Shown to seated players only."]
    rated: Annotated[bool, "Settled at the deal."]
    seed: Annotated[str | None, "Published once the game is over."]
    receipt: ReceiptJson


def game_json(game: Snapshot, viewer: int | None) -> GameJson:
    table, view, receipt = game.table, view_of(game.table, viewer), game.receipt
    placed = places(table) if table.status == "finished" else None
    history = History(game.head.seq, to_ms(game.created_at), table.at, game.last_move, placed)
    players = {seat: person.to_json() for seat, person in game.people.items()}
    bot = bot_turn(table) if view.uno_window else None
    return {
        **seen_game_json(receipt.game, view, history, players, bot),
        "visibility": game.visibility,
        "reserved": game.reserved,
        "invite_code": None if viewer is None else game.invite_code,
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


def invite_json(game: Snapshot) -> InviteJson:
    whole = game_json(game, None)
    return {
        "id": whole["id"],
        "status": whole["status"],
        "rules": whole["rules"],
        "practice": whole["practice"],
        "commitment": whole["commitment"],
        "seats": whole["seats"],
    }
