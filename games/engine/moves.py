"""A move, and the command that says who made it and when."""

from functools import lru_cache
from typing import NamedTuple, get_args

from games.engine import words
from games.engine.cards import COLOR_OF, COLORS, Card, is_wild, read_card
from games.engine.words import Color, ForcedMoveMode, Maker, MoveType
from unoserver.reading import LARGEST, Flag, Hex, Integer, Json, Readers, Text, Word, read_object
from unoserver.refusals import Invalid

TURN_MOVES: tuple[MoveType, ...] = get_args(words.TurnMove)
PLAYER_MOVES: tuple[MoveType, ...] = get_args(words.PlayerMove)
TIMER_MOVES: tuple[MoveType, ...] = get_args(words.TimerMove)
# What is played at the table, as against seating, settings and the server's housekeeping.
TABLE_MOVES = PLAYER_MOVES + TIMER_MOVES
LOBBY_MOVES: tuple[MoveType, ...] = get_args(words.LobbyMove)
SEAT_MOVES: tuple[MoveType, ...] = get_args(words.SeatMove)
FORCED_MOVE_MODES: tuple[ForcedMoveMode, ...] = get_args(ForcedMoveMode)
MAKERS: tuple[Maker, ...] = get_args(Maker)

read_entropy = Hex(32)
# The last day that a timestamp can show, less the longest deadline.
_LATEST = 253_400_000_000_000

MOVE_FIELDS: Readers = {
    "type": Word(PLAYER_MOVES),
    "card": read_card,
    "color": Word(COLORS),
    "swap_with": Integer(-LARGEST, LARGEST),
    "uno": Flag(),
}


class Move(NamedTuple):
    type: MoveType
    card: Card | None = None
    color: Color | None = None
    swap_with: int | None = None
    uno: bool = False
    entropy: str | None = None
    bot: str | None = None
    target: int | None = None
    until_ms: int | None = None
    length_ms: int | None = None
    mode: ForcedMoveMode | None = None
    entropy_hash: str | None = None

    def to_json(self) -> Json:
        given = zip(self._fields, self, strict=True)
        return {name: value for name, value in given if value is not None and value is not False}


class Command(NamedTuple):
    """A move with its seat, its maker and its time. A timer's seat is the one it acts for."""

    move: Move
    seat: int
    by: Maker
    at: int

    def to_json(self) -> Json:
        return {**self.move.to_json(), "seat": self.seat, "by": self.by, "at_ms": self.at}


COMMAND_FIELDS: Readers = {
    **MOVE_FIELDS,
    "type": Word(get_args(MoveType)),
    "entropy": read_entropy,
    "entropy_hash": Hex(32),
    "bot": Text(20),
    "target": Integer(),
    "until_ms": Integer(0, _LATEST),
    "length_ms": Integer(1, _LATEST),
    "mode": Word(FORCED_MOVE_MODES),
    "seat": Integer(),
    "by": Word(MAKERS),
    "at_ms": Integer(0, _LATEST),
}


# By field, the moves that must have it, and those that may. No other move has it.
NEEDED_BY: dict[str, tuple[MoveType, ...]] = {
    "card": ("play",),
    "color": ("choose_color",),
    "entropy": ("add_entropy",),
    "entropy_hash": ("promise_entropy",),
    "bot": ("add_bot",),
    "target": ("remove_bot", "remove_player"),
    "until_ms": ("start_vacation",),
    "length_ms": ("outage", "extend_time_limit", "clock_set_back"),
    "mode": ("set_forced_moves",),
}
OPTIONAL_FOR: dict[str, tuple[MoveType, ...]] = {
    "color": ("play",),
    "swap_with": ("play", "choose_color"),
    "uno": ("play",),
    "entropy": ("join",),
    "entropy_hash": ("create", "join"),
}


def read_command(value: object) -> Command:
    given = read_object(value, "move", COMMAND_FIELDS, required=["type", "seat", "by", "at_ms"])
    seat, by, at = given.pop("seat"), given.pop("by"), given.pop("at_ms")
    return Command(move_of(given), seat, by, at)


def move_of(given: Json) -> Move:
    """Put together fields read by `MOVE_FIELDS`, dropping those that say nothing."""
    move = Move(**given)
    if move.type != "play":
        return move._replace(uno=False)
    if move.card in COLOR_OF and move.color == COLOR_OF[move.card]:
        return move._replace(color=None)
    return move


# Play repeats the same hundred or so moves.
@lru_cache(maxsize=1024)
def check_shape(move: Move) -> None:
    """Refuse a move that lacks a field that its type needs, or has one that it cannot use."""
    if (move.type == "play") != (move.card is not None):
        raise Invalid("card", "Only a play takes a card." if move.card else "A play needs a card.")
    what = move.card or move.type
    names_color = is_wild(move.card) if move.card else move.type == "choose_color"
    if names_color != (move.color is not None):
        raise Invalid("color", f"{what} needs a color." if names_color else f"{what} takes none.")
    if move.swap_with is not None and move.type not in OPTIONAL_FOR["swap_with"]:
        raise Invalid("swap_with", f"{what} swaps no hands.")
    for field, owners in NEEDED_BY.items():
        given = getattr(move, field) is not None
        if given != (move.type in owners) and move.type not in OPTIONAL_FOR.get(field, ()):
            raise Invalid(field, f"{what} takes none." if given else f"{what} needs one.")
