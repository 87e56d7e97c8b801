"""The whole state of a game, secrets included. `view.py` has what one seat may see."""

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from games.engine.cards import Card, Cards
from games.engine.position import Position
from games.engine.rules import Rules
from games.engine.words import (
    Color,
    Direction,
    EndReason,
    ForcedMoveMode,
    HostedBy,
    Phase,
    SeatState,
    Start,
    Status,
)
from unoserver.reading import Json

T = TypeVar("T")

# The seat of a host who plays. Every move has a seat, so one that is no seat's has this one too.
HOST = 0
NO_SEAT = -1
SECOND = 1000


def _copy_of(original: T) -> T:
    """Make a shallow copy. Every move makes some, and `copy.copy` takes five times as long."""
    copy = object.__new__(type(original))
    copy.__dict__ = original.__dict__.copy()
    return copy


@dataclass
class Seat:
    state: SeatState = "open"
    bot: str | None = None
    hand: Cards = ()
    score: int = 0
    timeouts: int = 0
    entropy: str | None = None
    vacation_until: int | None = None
    forced_moves: ForcedMoveMode = "off"
    # A promise of entropy, until it is shown. One that never is stays.
    entropy_hash: str | None = None

    @property
    def playing(self) -> bool:
        """Still in the game, even if away or on vacation."""
        return self.state not in ("open", "resigned")

    @property
    def played_by_bot(self) -> bool:
        return self.bot is not None or self.state == "away"


class UnoWindow(NamedTuple):
    seat: int
    opened_at: int
    catchable_at: int
    closes_at: int


class PendingDraw(NamedTuple):
    """Cards that the player in turn must answer for, and who played them."""

    cards: int
    seat: int
    previous_color: Color | None
    # Kept from the play: by the time of a challenge, a caught UNO may have added cards.
    hand: Cards
    challengeable: bool = True


@dataclass
class Table:
    rules: Rules
    seats: list[Seat]
    at: int
    status: Status = "waiting"
    start: Start = "when_full"
    hosted_by: HostedBy = "seat"
    practice: bool = False
    position: Position | None = None
    expires_at: int | None = None
    # Once full, it gives its people until `closes_at` to promise entropy.
    waits_for_promises: bool = False
    closes_at: int | None = None
    # It has closed, and waits until then for promises to be shown.
    deals_at: int | None = None
    # From when the running timers have been counting, for an outage to be measured against.
    timed_from: int = 0

    round: int = 0
    dealer: int = 0
    draw_pile: Cards = ()
    discard_pile: Cards = ()
    top_card: Card | None = None
    color: Color | None = None
    direction: Direction = "left"

    turn: int = 0
    turn_id: int = 0
    # Unlike `turn_id`, it stays the same when a card is drawn.
    turns_begun: int = 0
    turn_deadline: int | None = None
    phase: Phase | None = None
    drawn_card: Card | None = None
    pending: PendingDraw | None = None
    uno_window: UnoWindow | None = None

    # How often chance has been used in this round.
    chance: int = 0
    turn_moves: int = 0
    # Turns in a row that ended with nothing left to draw.
    empty_draws: int = 0
    winless_rounds: int = 0
    any_round_won: bool = False
    last_round: Json | None = None
    winners: tuple[int, ...] = ()
    end_reason: EndReason | None = None

    # Both are set only while a game with a time limit is being played.
    dealt_at: int | None = None
    ends_at: int | None = None
    # How far vacations have moved `ends_at`, counting all of one that holds up the turn now.
    vacation_time: int = 0

    def copy(self) -> "Table":
        # Every other field is replaced rather than changed, so it can be shared.
        table = _copy_of(self)
        table.seats = [_copy_of(seat) for seat in self.seats]
        return table

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def host(self) -> int:
        return HOST if self.hosted_by == "seat" else NO_SEAT

    @property
    def is_open(self) -> bool:
        """Whether people can still come and go."""
        return self.status == "waiting" and not (self.closes_at or self.deals_at)

    @property
    def has_free_seat(self) -> bool:
        return self.is_open and any(seat.state == "open" for seat in self.seats)

    @property
    def players(self) -> list[int]:
        """The seats still in the game."""
        return [number for number, seat in enumerate(self.seats) if seat.playing]

    @property
    def people(self) -> list[int]:
        return [number for number in self.players if not self.seats[number].bot]

    def partner_of(self, seat: int) -> int | None:
        return self.rules.partner_of(seat, len(self.seats))

    def side_of(self, seat: int) -> set[int]:
        partner = self.partner_of(seat)
        return {seat} if partner is None else {seat, partner}

    def after(self, seat: int, direction: Direction | None = None) -> int:
        """Find the next player from `seat`, by default in the order of play."""
        stride = 1 if (direction or self.direction) == "left" else -1
        while True:
            seat = (seat + stride) % len(self.seats)
            if self.seats[seat].playing:
                return seat

    def around_from(self, seat: int, direction: Direction | None = None) -> list[int]:
        """List every player once, starting with the one after `seat`."""
        order = []
        for _ in self.players:
            seat = self.after(seat, direction)
            order.append(seat)
        return order
