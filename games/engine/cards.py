"""A card is its face alone, such as `red-7`: an id could be followed through a shuffle."""

from collections.abc import Iterable
from typing import get_args

from games.engine.words import Color
from unoserver.reading import Schema, quoted
from unoserver.refusals import Invalid

Card = str
Cards = tuple[Card, ...]

COLORS: tuple[Color, ...] = get_args(Color)
RANKS = (*"0123456789", "skip", "reverse", "draw2")

WILD = "wild"
WILD_DRAW_FOUR = "wild-draw4"
SWAP_HANDS = "wild-swap"
SHUFFLE_HANDS = "wild-shuffle"
CUSTOM = ("wild-custom-1", "wild-custom-2", "wild-custom-3", "wild-custom-4")
WILDS = (WILD, WILD_DRAW_FOUR, SWAP_HANDS, SHUFFLE_HANDS, *CUSTOM)

# Wilds have neither a color nor a rank.
COLOR_OF: dict[Card, Color] = {f"{color}-{rank}": color for color in COLORS for rank in RANKS}
RANK_OF = {f"{color}-{rank}": rank for color in COLORS for rank in RANKS}

FACES = (*COLOR_OF, *WILDS)
_PLACE = {card: place for place, card in enumerate(FACES)}


def is_wild(card: Card) -> bool:
    return card not in COLOR_OF


def matches(card: Card, top_card: Card | None, color: Color | None) -> bool:
    # A wild is of any color.
    if COLOR_OF.get(card, color) == color:
        return True
    return top_card in RANK_OF and RANK_OF[card] == RANK_OF[top_card]


def holds_color(hand: Iterable[Card], color: Color | None) -> bool:
    return any(COLOR_OF[card] == color for card in hand if card in COLOR_OF)


def in_order(cards: Iterable[Card]) -> Cards:
    """Sort a hand, so that a shown or swapped one does not tell when each card came."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))


class CardReader:
    about = Schema(type="string", description="Such as `red-7`, `blue-skip` or `wild-draw4`.")
    schema = Schema({**about, "x-extensible-enum": list(FACES)})

    def __call__(self, value: object, path: str) -> Card:
        if not isinstance(value, str):
            raise Invalid(path, "Must be a card, such as red-7.")
        if (card := value.strip().lower()) not in FACES:
            example = "Cards look like red-7 or wild-draw4."
            raise Invalid(path, f"{quoted(value)} is not a card. {example}")
        return card


read_card = CardReader()
