"""What one seat, or a spectator, may see. It is built up from those facts alone."""

from dataclasses import dataclass
from typing import NamedTuple

from games.engine.cards import Card, Cards
from games.engine.legality import legal_moves
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.table import Table, UnoWindow
from games.engine.words import (
    Color,
    Direction,
    EndReason,
    ForcedMoveMode,
    Phase,
    SeatState,
    Start,
    Status,
)
from unoserver.reading import Json


class SeatView(NamedTuple):
    state: SeatState
    bot: str | None
    card_count: int
    score: int
    entropy: str | None
    forced_moves: ForcedMoveMode
    vacation_until: int | None
    entropy_hash: str | None


class Challengeable(NamedTuple):
    seat: int
    previous_color: Color | None


class Me(NamedTuple):
    seat: int
    hand: Cards
    drawn_card: Card | None
    legal_moves: list[Move]


@dataclass(slots=True)
class View:
    rules: Rules
    status: Status
    start: Start
    practice: bool
    host: int
    expires_at: int | None
    deals_at: int | None
    ends_at: int | None
    seats: list[SeatView]
    round: int
    dealer: int | None
    turn: int | None
    turn_id: int
    turn_deadline: int | None
    direction: Direction
    phase: Phase | None
    top_card: Card | None
    color: Color | None
    draw_pile_count: int
    pending_draw: int
    challengeable: Challengeable | None
    uno_window: UnoWindow | None
    last_round: Json | None
    winners: tuple[int, ...]
    end_reason: EndReason | None
    me: Me | None


def view_of(table: Table, viewer: int | None, *, for_bot: bool = False) -> View:
    """Build what `viewer` may see. With `for_bot`, an absent person's seat gets its moves."""
    pending = table.pending
    return View(
        rules=table.rules,
        status=table.status,
        start=table.start,
        host=table.host,
        practice=table.practice,
        expires_at=table.expires_at,
        ends_at=table.ends_at,
        deals_at=table.deals_at,
        seats=[
            SeatView(
                seat.state,
                seat.bot,
                len(seat.hand),
                seat.score,
                seat.entropy,
                seat.forced_moves,
                seat.vacation_until,
                seat.entropy_hash,
            )
            for seat in table.seats
        ],
        round=table.round,
        dealer=table.dealer if table.round else None,
        turn=table.turn if table.status == "active" else None,
        turn_id=table.turn_id,
        turn_deadline=table.turn_deadline,
        direction=table.direction,
        phase=table.phase,
        top_card=table.top_card,
        color=table.color,
        draw_pile_count=len(table.draw_pile),
        pending_draw=pending.cards if pending else 0,
        challengeable=Challengeable(pending.seat, pending.previous_color)
        if pending and pending.challengeable
        else None,
        uno_window=table.uno_window,
        last_round=table.last_round,
        winners=table.winners,
        end_reason=table.end_reason,
        me=None if viewer is None else own_view(table, viewer, for_bot),
    )


def own_view(table: Table, seat: int, for_bot: bool = False) -> Me:
    """Build the part of a view that only this seat may see."""
    drawn_card = table.drawn_card if seat == table.turn else None
    away = table.seats[seat].state == "away" and not table.over and not for_bot
    moves = [Move("come_back")] if away else legal_moves(table, seat)
    return Me(seat, table.seats[seat].hand, drawn_card, moves)
