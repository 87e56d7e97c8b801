"""Answers as plain data, built from a viewer's `View` and never from the table."""

import hashlib
from datetime import datetime
from uuid import UUID

from games.audit.chain import Chain, Link, timestamp
from games.audit.shuffle import commitment_to
from games.bots.timing import BotTurn
from games.engine.reading import Json
from games.engine.table import HOST, SECOND, UnoWindow
from games.engine.view import Me, View, view_of
from games.models import Move, Notice, PushTarget
from games.models.clock import to_ms
from games.selectors.snapshots import Glance, Snapshot
from games.services.schedule import bot_turn


def game_json(snapshot: Snapshot, viewer: int | None) -> Json:
    game, view = snapshot.game, view_of(snapshot.table, viewer)
    return {
        "id": str(game.id),
        "status": view.status,
        "seq": snapshot.head.seq,
        "round": view.round,
        "rules": view.rules.to_json(),
        "visibility": game.visibility,
        "start": view.start,
        "invite_code": None if viewer is None else game.invite_code,
        "host": HOST,
        "expires_at": view.expires_at and timestamp(view.expires_at),
        "practice": view.practice,
        "rated": game.rated and view.round > 0,
        "commitment": commitment_to(snapshot.seed),
        "seed": snapshot.seed.hex() if snapshot.table.over else None,
        "receipt": snapshot.receipt and snapshot.receipt._asdict(),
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
        "turn_deadline": view.turn_deadline and timestamp(view.turn_deadline),
        "uno_window": view.uno_window and _window(view.uno_window, bot_turn(snapshot.table)),
        "challengeable": view.challengeable and view.challengeable._asdict(),
        "last_round": view.last_round and _sorted(view.last_round),
        "winners": list(view.winners),
        "end_reason": view.end_reason,
        "me": view.me and _me(view.me),
    }


def etag(game_id: UUID, seen: Glance) -> str:
    """A Game changes only with its `seq` or a player's name, and everyone may see those."""
    facts = repr((str(game_id), *seen))
    return f'"{hashlib.sha256(facts.encode()).hexdigest()[:32]}"'


def invite_json(snapshot: Snapshot) -> Json:
    game = game_json(snapshot, None)
    return {
        name: game[name] for name in ("id", "status", "rules", "practice", "seats", "commitment")
    }


def event_json(link: Link, viewer: int | None) -> Json:
    return {"seq": link.seq, "type": link.public["type"], **_sorted(link.seen_by(viewer))}


def proof_json(chain: Chain, link: Link, move: Move | None, viewer: int | None) -> Json:
    has_seal = viewer is not None and str(viewer) in link.private
    return {
        "hash": link.hash,
        "seals": chain.seals(link.seq, link.private),
        "salt": chain.salt(link.seq, str(viewer)) if has_seal else None,
        "move": move and move.command.to_json(),
    }


def move_json(move: Move) -> Json:
    command = move.command
    made = {"seq": move.seq, "at": timestamp(command.at), "by": move.by, "seat": move.seat}
    return {**made, **command.move.to_json()}


def time_json(moment: datetime | None) -> str | None:
    return timestamp(to_ms(moment)) if moment else None


def notice_json(notice: Notice) -> Json:
    about = {"id": str(notice.pk), "type": notice.type, "game": str(notice.game_id)}
    return {**about, "seq": notice.seq, "at": time_json(notice.created_at), "read": notice.read}


def push_target_json(target: PushTarget) -> Json:
    return {
        "channel": target.channel,
        "address": target.address,
        "secret": target.secret or None,
        "dropped_because": target.dropped_because or None,
        "deliveries": [
            {
                "notice": str(delivery.notice_id),
                "status": delivery.status,
                "attempts": delivery.attempts,
                "next_attempt_at": time_json(delivery.due_at),
                "last_error": delivery.last_error or None,
            }
            for delivery in target.deliveries.order_by("-pk")[:20]
        ],
    }


def _sorted(fields: Json) -> Json:
    """The database does not keep the order of keys, and a repeated answer should not differ."""
    return dict(sorted(fields.items()))


def _seats(snapshot: Snapshot, view: View) -> list[Json]:
    people = snapshot.people
    return [
        {
            "seat": number,
            "player": people[number]._asdict() if number in people else None,
            **seat._asdict(),
            "vacation_until": seat.vacation_until and timestamp(seat.vacation_until),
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
    return {**me._asdict(), "hand": list(me.hand), "legal_moves": legal_moves}
