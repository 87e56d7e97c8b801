"""The chosen cards from which a practice game starts."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import get_args

from games.engine.cards import COLOR_OF, COLORS, WILD_DRAW_FOUR, Card, Cards, read_card
from games.engine.deck import deck_of
from games.engine.rules import Rules, read_cards
from games.engine.words import Color, Direction
from unoserver.reading import Integer, Json, ListOf, Readers, Word, read_object
from unoserver.refusals import Invalid

DIRECTIONS: tuple[Direction, ...] = get_args(Direction)


@dataclass(frozen=True)
class Position:
    hands: tuple[Cards, ...]
    dealer: int
    turn: int
    scores: tuple[int, ...]
    direction: Direction = "left"
    top_card: Card | None = None
    color: Color | None = None
    draw_pile: Cards = ()
    discard_pile: Cards = ()

    def to_json(self) -> Json:
        return {
            **vars(self),
            "hands": [list(hand) for hand in self.hands],
            "scores": list(self.scores),
            "draw_pile": list(self.draw_pile),
            "discard_pile": list(self.discard_pile),
        }


def position_fields(seats: int, target_score: int) -> Readers:
    return {
        "hands": ListOf(read_cards, most=10),
        "top_card": read_card,
        "color": Word(COLORS),
        "draw_pile": read_cards,
        "discard_pile": read_cards,
        "turn": Integer(0, seats - 1),
        "direction": Word(DIRECTIONS),
        "dealer": Integer(0, seats - 1),
        "scores": ListOf(Integer(0, target_score - 1), most=10),
    }


def read_position(value: object, rules: Rules, seats: int) -> Position:
    readers = position_fields(seats, rules.target_score)
    given = read_object(value, "position", readers, required=["hands"])
    given.setdefault("dealer", seats - 1)
    given.setdefault("turn", (given["dealer"] + 1) % seats)
    given.setdefault("scores", (0,) * seats)
    if given.get("top_card") in COLOR_OF:
        given.setdefault("color", COLOR_OF[given["top_card"]])
    position = Position(**given)
    _check_seats(position, seats)
    if rules.partners and position.scores[: seats // 2] != position.scores[seats // 2 :]:
        raise Invalid("position.scores", "Partners sit opposite each other, and share a total.")
    _check_copies(position, rules)
    _check_opening(position)
    return position


def _check_seats(position: Position, seats: int) -> None:
    for name, given in (("hands", position.hands), ("scores", position.scores)):
        if len(given) != seats:
            raise Invalid(f"position.{name}", f"Needs one for each of the {seats} seats.")
    if not all(position.hands):
        raise Invalid("position.hands", "A hand cannot be empty.")


def _check_copies(position: Position, rules: Rules) -> None:
    top = [position.top_card] if position.top_card else []
    named = Counter(chain(*position.hands, position.draw_pile, position.discard_pile, top))
    deck = Counter(deck_of(rules))
    for card in named - deck:
        raise Invalid("position", f"Has {named[card]} of {card}, but the deck has {deck[card]}.")


def _check_opening(position: Position) -> None:
    if position.top_card is None:
        if position.color:
            raise Invalid("position.color", "A color needs a top_card.")
        if not set(position.draw_pile) - {WILD_DRAW_FOUR}:
            raise Invalid(
                "position.top_card",
                "No card could open. Give a top_card, or a draw_pile with a card other than "
                "wild-draw4.",
            )
    elif position.color is None:
        raise Invalid("position.color", "A wild top_card needs a color.")
    elif COLOR_OF.get(position.top_card, position.color) != position.color:
        raise Invalid("position.color", f"Must be the color of {position.top_card}.")
