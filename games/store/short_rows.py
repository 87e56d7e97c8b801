"""A game as one short row of a list. It shows no more of the cards than a spectator would see."""

from typing import Annotated, TypedDict

from games.audit.chain import timestamp
from games.bots.roster import BOTS
from games.engine import words
from games.engine.rules import RULE_FIELDS
from games.engine.standings import SeatOutcome
from games.engine.timers import act_by
from games.engine.view import view_of
from games.seen.answers import ActBy, PastMove
from games.seen.game import past_move_json, time_at
from games.seen.shapes import CardName
from games.store.access import Viewer, viewer_for
from games.store.answers import GameName
from games.store.snapshots import Snapshot
from players.models import Player
from unoserver.reading import Strictly, Time, one_of


class RowSeatJson(TypedDict):
    seat: int
    username: Annotated[str | None, "Null for a bot, an open seat or a deleted account."]
    bot_account: Annotated[bool, "A program plays the account of that name."]
    bot: Annotated[str | None, one_of(BOTS)]
    state: words.SeatState
    card_count: int
    place: int | None
    outcome: SeatOutcome | None


class RowRulesJson(TypedDict):
    """The options that say how long a game is."""

    turn_seconds: int
    max_rounds: int | None
    target_score: int
    scoring: Annotated[str, Strictly(RULE_FIELDS["scoring"])]
    vacations: Annotated[bool, "Whether a vacation stops a player's clock here."]


class GameRowJson(TypedDict):
    id: str
    name: GameName
    status: words.Status
    seq: int
    my_seat: int | None
    my_turn: bool
    my_deal: Annotated[bool, "I am the host, and the table is full."]
    turn: int | None
    turn_deadline: Time | None
    ends_at: Time | None
    act_by: ActBy
    updated_at: Time
    top_card: CardName | None
    last_move: PastMove | None
    seats: list[RowSeatJson]
    winners: list[int]
    rules: RowRulesJson


def row_json(snapshot: Snapshot, player: Player | None) -> GameRowJson:
    """Give the row for a player, or with None for a visitor."""
    viewer = viewer_for(player.id, snapshot) if player else Viewer()
    host, my_seat = snapshot.host, viewer.seat
    is_host = player is not None and host is not None and host.id == str(player.id)
    view, people, results = view_of(snapshot.table, None), snapshot.people, snapshot.results
    return {
        "id": str(snapshot.id),
        "name": viewer.name_of(snapshot),
        "status": view.status,
        "seq": snapshot.head.seq,
        "my_seat": my_seat,
        # With no deadline, the turn is a bot's, even in my seat.
        "my_turn": view.turn_deadline is not None and view.turn == my_seat,
        "my_deal": is_host and snapshot.table.is_open and not snapshot.table.has_free_seat,
        "turn": view.turn,
        "turn_deadline": time_at(view.turn_deadline),
        "ends_at": time_at(view.ends_at),
        "act_by": time_at(act_by(view)),
        "updated_at": timestamp(snapshot.table.at),
        "top_card": view.top_card,
        "last_move": past_move_json(*snapshot.last_move) if snapshot.last_move else None,
        "seats": [
            {
                "seat": number,
                "username": people[number].username if number in people else None,
                "bot_account": number in people and people[number].bot,
                "bot": seat.bot,
                "state": seat.state,
                "card_count": seat.card_count,
                "place": results[number].place if results else None,
                "outcome": results[number].outcome if results else None,
            }
            for number, seat in enumerate(view.seats)
        ],
        "winners": list(view.winners),
        "rules": {
            "turn_seconds": view.rules.turn_seconds,
            "max_rounds": view.rules.max_rounds,
            "target_score": view.rules.target_score,
            "scoring": view.rules.scoring,
            "vacations": view.rules.vacations,
        },
    }
