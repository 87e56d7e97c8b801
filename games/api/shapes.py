"""A Game and its events as plain data, built from a viewer's `View` and never from the table."""

import hashlib
from datetime import datetime
from typing import cast
from uuid import UUID

from games.api.event_answer import EventJson, ProofJson
from games.api.game_answer import (
    ChallengeableJson,
    GameJson,
    InviteJson,
    LastRoundJson,
    MeJson,
    PastMoveJson,
    ReceiptJson,
    SeatJson,
    UnoWindowJson,
)
from games.audit.chain import Chain, Link, timestamp
from games.audit.shuffle import commitment_to
from games.bots.timing import BotTurn
from games.engine.game import Outcome
from games.engine.moves import Command
from games.engine.reading import Json
from games.engine.standings import places
from games.engine.table import HOST, SECOND, UnoWindow
from games.engine.view import Me, View, view_of
from games.models import Move
from games.models.clock import to_ms
from games.selectors.snapshots import Revision, Snapshot
from games.services.schedule import bot_turn


def game_json(snapshot: Snapshot, viewer: int | None) -> GameJson:
    game, view = snapshot.game, view_of(snapshot.table, viewer)
    assert snapshot.receipt is not None
    return {
        "id": str(game.id),
        "status": view.status,
        "seq": snapshot.head.seq,
        "round": view.round,
        "rules": view.rules.to_json(),
        "visibility": game.visibility,
        "reserved": game.reserved,
        "start": view.start,
        "created_at": timestamp(to_ms(game.created_at)),
        "updated_at": timestamp(snapshot.table.at),
        "invite_code": None if viewer is None else game.invite_code,
        "host": HOST,
        "expires_at": time_at(view.expires_at),
        "ends_at": time_at(view.ends_at),
        "practice": view.practice,
        "rated": game.rated and view.round > 0,
        "commitment": commitment_to(snapshot.seed),
        "seed": snapshot.seed.hex() if snapshot.table.over else None,
        "receipt": cast(ReceiptJson, snapshot.receipt._asdict()),
        "seats": _seats(snapshot, view),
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
        "uno_window": view.uno_window and _window(view.uno_window, bot_turn(snapshot.table)),
        "challengeable": view.challengeable
        and cast(ChallengeableJson, view.challengeable._asdict()),
        "last_move": snapshot.last_move and past_move_json(*snapshot.last_move),
        "last_round": cast(LastRoundJson, _sorted(view.last_round)) if view.last_round else None,
        "winners": list(view.winners),
        "end_reason": view.end_reason,
        "me": view.me and _me(view.me),
    }


def etag(game_id: UUID, seen: Revision) -> str:
    """Tag a Game by its `seq` and its players' names. It changes only with those public facts."""
    facts = repr((str(game_id), *seen))
    return f'"{hashlib.sha256(facts.encode()).hexdigest()[:32]}"'


def invite_json(snapshot: Snapshot) -> InviteJson:
    game = game_json(snapshot, None)
    return cast(
        InviteJson, {name: it for name, it in game.items() if name in InviteJson.__annotations__}
    )


def past_move_json(seq: int, command: Command) -> PastMoveJson:
    made = {"seq": seq, "at": timestamp(command.at), "by": command.by, "seat": command.seat}
    return cast(PastMoveJson, {**made, **command.move.to_json()})


def event_json(link: Link, viewer: int | None) -> EventJson:
    event = {"seq": link.seq, "type": link.public["type"], **_sorted(link.seen_by(viewer))}
    return cast(EventJson, event)


def proof_json(
    chain: Chain, link: Link, move: Move | Outcome | None, viewer: int | None
) -> ProofJson:
    has_seal = viewer is not None and str(viewer) in link.private
    return {
        "hash": link.hash,
        "seals": chain.seals(link.seq, link.private),
        "salt": chain.salt(link.seq, str(viewer)) if has_seal else None,
        "move": move.command.to_json() if move else None,
    }


def time_json(moment: datetime | None) -> str | None:
    return timestamp(to_ms(moment)) if moment else None


def time_at(at: int | None) -> str | None:
    return timestamp(at) if at else None


def _sorted(fields: Json) -> Json:
    """Sort the keys. The database does not keep their order, and a repeat should not differ."""
    return dict(sorted(fields.items()))


def _seats(snapshot: Snapshot, view: View) -> list[SeatJson]:
    people = snapshot.people
    place = places(snapshot.table) if view.status == "finished" else None
    return [
        {
            "seat": number,
            "player": people[number]._asdict() if number in people else None,
            "state": seat.state,
            "bot": seat.bot,
            "card_count": seat.card_count,
            "score": seat.score,
            "entropy": seat.entropy,
            "forced_moves": seat.forced_moves,
            "vacation_until": time_at(seat.vacation_until),
            "place": place[number] if place else None,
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
        "bot_moves_at": bot and timestamp(bot.due_at),
    }


def _me(me: Me) -> MeJson:
    legal_moves = [move.to_json() for move in me.legal_moves]
    return {
        "seat": me.seat,
        "hand": list(me.hand),
        "drawn_card": me.drawn_card,
        "legal_moves": legal_moves,
    }
