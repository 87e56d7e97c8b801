"""Building a Game from a `View`, which holds only what its viewer may see."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.audit.chain import timestamp
from games.bots.timing import BotTurn
from games.engine.moves import Command
from games.engine.standings import Result
from games.engine.table import SECOND, UnoWindow
from games.engine.timers import act_by
from games.engine.view import Challengeable, Me, View
from games.seen.answers import (
    ChallengeableJson,
    LastRoundJson,
    MeJson,
    PastMoveJson,
    SeatJson,
    SeenGameJson,
    UnoWindowJson,
)
from players.public import PlayerJson
from unoserver.reading import Json


class History(NamedTuple):
    """What a Game tells of its past, which a view does not hold."""

    seq: int
    created_at: int
    updated_at: int
    # With the `seq` of its first event.
    last_move: tuple[int, Command] | None
    # By seat, once the game has finished.
    results: Sequence[Result] = ()


def seen_game_json(
    game_id: str,
    view: View,
    history: History,
    players: Mapping[int, PlayerJson],
    bot_turn: BotTurn | None,
) -> SeenGameJson:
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
        "host": view.host,
        "expires_at": time_at(view.expires_at),
        "deals_at": time_at(view.deals_at),
        "ends_at": time_at(view.ends_at),
        "practice": view.practice,
        "seats": _seats(view, players, history.results),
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
        "act_by": time_at(act_by(view)),
        "uno_window": _window(view.uno_window, bot_turn) if view.uno_window else None,
        "challengeable": _challengeable(view.challengeable) if view.challengeable else None,
        "last_move": past_move_json(*history.last_move) if history.last_move else None,
        "last_round": _last_round(view.last_round) if view.last_round else None,
        "winners": list(view.winners),
        "end_reason": view.end_reason,
        "me": me_json(view.me) if view.me else None,
    }


def past_move_json(seq: int, command: Command) -> PastMoveJson:
    move, seat, by, at = command
    made: PastMoveJson = {
        "seq": seq,
        "at": timestamp(at),
        "by": by,
        "seat": seat,
        "type": move.type,
    }
    if move.card:
        made["card"] = move.card
    if move.color:
        made["color"] = move.color
    if move.swap_with is not None:
        made["swap_with"] = move.swap_with
    if move.uno:
        made["uno"] = True
    return made


def time_at(at: int | None) -> str | None:
    return timestamp(at) if at else None


def _seats(
    view: View, players: Mapping[int, PlayerJson], results: Sequence[Result]
) -> list[SeatJson]:
    return [
        {
            "seat": number,
            "player": players.get(number),
            "state": seat.state,
            "bot": seat.bot,
            "card_count": seat.card_count,
            "score": seat.score,
            "entropy": seat.entropy,
            "entropy_hash": seat.entropy_hash,
            "forced_moves": seat.forced_moves,
            "vacation_until": time_at(seat.vacation_until),
            "place": results[number].place if results else None,
            "outcome": results[number].outcome if results else None,
            "rating_before": results[number].rating_before if results else None,
            "rating_after": results[number].rating_after if results else None,
        }
        for number, seat in enumerate(view.seats)
    ]


def _window(window: UnoWindow, bot: BotTurn | None) -> UnoWindowJson:
    # Each is rounded to the side on which a client that trusts them is never refused.
    waits = window.catchable_at > window.opened_at
    return {
        "seat": window.seat,
        "catchable_at": timestamp(window.catchable_at + (SECOND - 1 if waits else 0)),
        "closes_at": timestamp(window.closes_at),
        "bot_moves_at": timestamp(bot.due_at) if bot else None,
    }


def me_json(me: Me) -> MeJson:
    legal_moves = [move.to_json() for move in me.legal_moves]
    return {
        "seat": me.seat,
        "hand": list(me.hand),
        "drawn_card": me.drawn_card,
        "legal_moves": legal_moves,
    }


def _last_round(summary: Json) -> LastRoundJson:
    return {
        "round": summary["round"],
        "winner": summary["winner"],
        "reason": summary["reason"],
        "points": summary["points"],
        "hands": summary["hands"],
        "hand_points": summary["hand_points"],
        "scores": summary["scores"],
    }


def _challengeable(played: Challengeable) -> ChallengeableJson:
    assert played.previous_color
    return {"seat": played.seat, "previous_color": played.previous_color}
