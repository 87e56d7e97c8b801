"""A game as one short row of a list. It holds only what a spectator would see."""

from typing import Annotated, TypedDict

from games.api import shapes
from games.api.game_answer import PastMoveJson
from games.api.game_parts import CardName
from games.audit.chain import timestamp
from games.bots.roster import BOTS
from games.engine import words
from games.engine.table import HOST
from games.engine.view import view_of
from games.seen import time_at
from games.selectors.snapshots import Snapshot
from unoserver.rest.fields import one_of
from unoserver.rest.typed_answers import Time


class RowSeatJson(TypedDict):
    seat: int
    username: Annotated[str | None, "Null for a bot, an open seat or a deleted account."]
    bot_account: Annotated[bool, "A program plays the account of that name."]
    bot: Annotated[str | None, one_of(BOTS)]
    state: words.SeatState
    card_count: int


class RowRulesJson(TypedDict):
    """The options that say how long a game is."""

    turn_seconds: int
    max_rounds: int | None
    target_score: int
    scoring: str
    vacations: Annotated[bool, "Whether a vacation stops a player's clock here."]


class GameRowJson(TypedDict):
    id: str
    status: words.Status
    seq: int
    my_seat: int | None
    my_turn: bool
    my_deal: Annotated[bool, "I am the host, and the table is full."]
    turn: int | None
    turn_deadline: Time | None
    ends_at: Time | None
    updated_at: Time
    top_card: CardName | None
    last_move: PastMoveJson | None
    seats: list[RowSeatJson]
    rules: RowRulesJson


def row_json(snapshot: Snapshot, my_seat: int | None) -> GameRowJson:
    view, people = view_of(snapshot.table, None), snapshot.people
    return {
        "id": str(snapshot.game.id),
        "status": view.status,
        "seq": snapshot.head.seq,
        "my_seat": my_seat,
        # With no deadline, the turn is a bot's, even in my seat.
        "my_turn": view.turn_deadline is not None and view.turn == my_seat,
        "my_deal": view.status == "waiting"
        and my_seat == HOST
        and not snapshot.table.has_free_seat,
        "turn": view.turn,
        "turn_deadline": time_at(view.turn_deadline),
        "ends_at": time_at(view.ends_at),
        "updated_at": timestamp(snapshot.table.at),
        "top_card": view.top_card,
        "last_move": snapshot.last_move and shapes.past_move_json(*snapshot.last_move),
        "seats": [
            {
                "seat": number,
                "username": people[number].username if number in people else None,
                "bot_account": number in people and people[number].bot,
                "bot": seat.bot,
                "state": seat.state,
                "card_count": seat.card_count,
            }
            for number, seat in enumerate(view.seats)
        ],
        "rules": {
            "turn_seconds": view.rules.turn_seconds,
            "max_rounds": view.rules.max_rounds,
            "target_score": view.rules.target_score,
            "scoring": view.rules.scoring,
            "vacations": view.rules.vacations,
        },
    }
