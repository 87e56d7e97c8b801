"""Sets of cards as the bits of an integer, so that counting them is one operation."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from games.engine.cards import COLOR_OF, COLORS, FACES, RANK_OF, RANKS, WILDS, Card
from games.engine.deck import deck_of
from games.engine.rules import Rules

CardSet = int

# Four Wilds, and four Blanks that copy them.
_MOST_COPIES = 8
_ALL_COPIES = (1 << _MOST_COPIES) - 1

FACE = {card: _ALL_COPIES << (_MOST_COPIES * place) for place, card in enumerate(FACES)}
ANY = sum(FACE.values())
WILD_CARDS = sum(FACE[card] for card in WILDS)
OF_COLOR: dict[str, CardSet] = {
    color: sum(FACE[card] for card in COLOR_OF if COLOR_OF[card] == color) for color in COLORS
}
OF_RANK = {rank: sum(FACE[card] for card in RANK_OF if RANK_OF[card] == rank) for rank in RANKS}


@lru_cache(maxsize=64)
def whole_deck(rules: Rules) -> CardSet:
    copies = Counter(deck_of(rules))
    return sum(((1 << count) - 1) * (FACE[card] & -FACE[card]) for card, count in copies.items())


def without(cards: CardSet, taken: Iterable[Card]) -> CardSet:
    for card in taken:
        copies = cards & FACE[card]
        cards ^= copies & -copies
    return cards


@cache
def playable_on(top_card: Card | None, color: str | None) -> CardSet:
    same_rank = OF_RANK[RANK_OF[top_card]] if top_card in RANK_OF else 0
    return WILD_CARDS | OF_COLOR.get(color or "", 0) | same_rank


def share(part: CardSet, whole: CardSet) -> float:
    return (part & whole).bit_count() / (whole.bit_count() or 1)
