"""Counting cards: what is still unseen, and so what each other hand is likely to hold."""

from collections import Counter
from random import Random
from typing import NamedTuple

from games.bots.hard.card_sets import ANY, FACE, CardSet, whole_deck, without
from games.bots.hard.memory import Memory
from games.engine.cards import FACES, Card
from games.engine.view import Me, View


class Guess(NamedTuple):
    size: int
    # How many of its cards come from each set, taken to be drawn independently.
    sources: dict[CardSet, int]
    named_color: str | None = None
    left_color: str | None = None

    def holds(self, wanted: CardSet) -> float:
        """Give the chance that the hand has at least one of these cards."""
        lacks = 1.0
        for source, count in self.sources.items():
            lacks *= (1 - (source & wanted).bit_count() / source.bit_count()) ** count
        return 1 - lacks

    def imagine(self, random: Random) -> list[Card]:
        cards: list[Card] = []
        for source, count in self.sources.items():
            cards += random.choices(FACES, [(source & FACE[c]).bit_count() for c in FACES], k=count)
        return cards


def known(hand: list[Card]) -> Guess:
    return Guess(len(hand), Counter(FACE[card] for card in hand))


def unseen_cards(view: View, me: Me, memory: Memory) -> CardSet:
    """Find the cards that are in the draw pile or in the other hands."""
    discards = memory.discards or [card for card in [view.top_card] if card]
    return without(whole_deck(view.rules), [*me.hand, *discards]) or ANY


def guess_hand(view: View, seat: int, memory: Memory, unseen: CardSet) -> Guess:
    size, clues = view.seats[seat].card_count, memory.hands[seat]
    if len(clues.cards) != size:
        return Guess(size, {unseen: size})
    sources: dict[CardSet, int] = {}
    for faces in clues.cards:
        source = faces & unseen or unseen
        sources[source] = sources.get(source, 0) + 1
    return Guess(size, sources, clues.named_color, clues.left_color)
