"""A game and its events as one viewer sees them, in the API's JSON, as far as it takes no server.

The API adds what only a server has. `simulate` hands the same to a user's own bot.
"""

from collections.abc import Mapping
from typing import NamedTuple

from games.audit.chain import Link, timestamp
from games.bots.timing import BotTurn
from games.engine.moves import Command
from games.engine.reading import Json
from games.engine.table import HOST, SECOND, UnoWindow
from games.engine.view import Me, View


class History(NamedTuple):
    """What a Game tells of its past, which a view does not hold."""

    seq: int
    created_at: int
    updated_at: int
    # With the `seq` of its first event.
    last_move: tuple[int, Command] | None
    # By seat, once the game has finished.
    places: list[int] | None = None


def game_json(
    game_id: str,
    view: View,
    history: History,
    players: Mapping[int, Json],
    bot_turn: BotTurn | None,
) -> Json:
    """Build a Game from a view. `players` are by seat, and `bot_turn` matters in a UNO window."""
    return {
        "id": game_id,
        "status": view.status,
        "seq": history.seq,
        "round": view.round,
        "rules": view.rules.to_json(),
        "start": view.start,
        "created_at": timestamp(history.created_at),
        "updated_at": timestamp(history.updated_at),
        "host": HOST,
        "expires_at": time_at(view.expires_at),
        "ends_at": time_at(view.ends_at),
        "practice": view.practice,
        "seats": _seats(view, players, history.places),
        "dealer": view.dealer,
        "turn": view.turn,
        "turn_id": view.turn_id,
        "direction": view.direction,
        "phase": view.phase,
        "top_card": view.top_card,
        "color": view.color,
        "draw_pile_count": view.draw_pile_count,
        "pending_draw": view.pending_draw,
        "turn_deadline": time_at(view.turn_deadline),
        "uno_window": view.uno_window and _window(view.uno_window, bot_turn),
        "challengeable": view.challengeable and view.challengeable._asdict(),
        "last_move": history.last_move and past_move_json(*history.last_move),
        "last_round": _sorted(view.last_round) if view.last_round else None,
        "winners": list(view.winners),
        "end_reason": view.end_reason,
        "me": view.me and _me(view.me),
    }


def event_json(link: Link, viewer: int | None) -> Json:
    return {"seq": link.seq, "type": link.public["type"], **_sorted(link.seen_by(viewer))}


def past_move_json(seq: int, command: Command) -> Json:
    made = {"seq": seq, "at": timestamp(command.at), "by": command.by, "seat": command.seat}
    return {**made, **command.move.to_json()}


def time_at(at: int | None) -> str | None:
    return timestamp(at) if at else None


def _sorted(fields: Json) -> Json:
    """Sort the keys. The database does not keep their order, and a repeat should not differ."""
    return dict(sorted(fields.items()))


def _seats(view: View, players: Mapping[int, Json], places: list[int] | None) -> list[Json]:
    return [
        {
            "seat": number,
            "player": players.get(number),
            "state": seat.state,
            "bot": seat.bot,
            "card_count": seat.card_count,
            "score": seat.score,
            "entropy": seat.entropy,
            "forced_moves": seat.forced_moves,
            "vacation_until": time_at(seat.vacation_until),
            "place": places[number] if places else None,
        }
        for number, seat in enumerate(view.seats)
    ]


def _window(window: UnoWindow, bot: BotTurn | None) -> Json:
    # Each is rounded to the side on which a client that trusts them is never refused.
    waits = window.catchable_at > window.opened_at
    return {
        "seat": window.seat,
        "catchable_at": timestamp(window.catchable_at + (SECOND - 1 if waits else 0)),
        "closes_at": timestamp(window.closes_at),
        "bot_moves_at": bot and timestamp(bot.due_at),
    }


def _me(me: Me) -> Json:
    legal_moves = [move.to_json() for move in me.legal_moves]
    return {
        "seat": me.seat,
        "hand": list(me.hand),
        "drawn_card": me.drawn_card,
        "legal_moves": legal_moves,
    }
