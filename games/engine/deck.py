"""Which cards a game is played with, what each is worth, and what each does."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.cards import (
    CUSTOM,
    RANK_OF,
    SHUFFLE_HANDS,
    SWAP_HANDS,
    WILD,
    WILD_DRAW_FOUR,
    Card,
    Cards,
)
from games.engine.custom_cards import CustomCard
from games.engine.rules import Rules
from unoserver.refusals import Invalid


class Effect(NamedTuple):
    name: str
    cards: int = 0


NO_EFFECT = Effect("none")

WHAT_IT_DOES = {
    "none": "",
    "skip_next": "The next player loses the turn.",
    "reverse": "Play changes direction.",
    "next_draws": "The next player draws {count} and loses the turn.",
    "next_draws_until_color": "The next player draws until that color comes, and loses the turn.",
    "others_draw": "Everyone else draws {count}.",
    "extra_turn": "You go again.",
    "draw_four": "The next player draws {count} and loses the turn, or challenges.",
    "swap_hands": "You swap hands with a player of your choice.",
    "shuffle_hands": "All hands are shuffled together and dealt out.",
}

_CLASSIC = (
    *(card for card, rank in RANK_OF.items() for _ in range(1 if rank == "0" else 2)),
    *(WILD, WILD_DRAW_FOUR) * 4,
)
_EXTRAS = {"swap": (SWAP_HANDS, *CUSTOM[:3]), "shuffle": (SHUFFLE_HANDS, *CUSTOM[:3])}
_POINTS = {
    **{card: int(rank) if rank.isdigit() else 20 for card, rank in RANK_OF.items()},
    **dict.fromkeys((WILD, WILD_DRAW_FOUR), 50),
    **dict.fromkeys((SWAP_HANDS, SHUFFLE_HANDS, *CUSTOM), 40),
}
_RANK_EFFECTS = {
    "skip": Effect("skip_next"),
    "reverse": Effect("reverse"),
    "draw2": Effect("next_draws", 2),
}
_SEVEN_O = {"7": Effect("swap_hands"), "0": Effect("pass_hands")}
_EFFECTS = {
    **{card: _RANK_EFFECTS.get(rank, NO_EFFECT) for card, rank in RANK_OF.items()},
    WILD: NO_EFFECT,
    WILD_DRAW_FOUR: Effect("draw_four", 4),
    SWAP_HANDS: Effect("swap_hands"),
    SHUFFLE_HANDS: Effect("shuffle_hands"),
}


def deck_of(rules: Rules) -> Cards:
    cards = [*_CLASSIC, *_EXTRAS.get(rules.deck, ())]
    if rules.deck == "blanks":
        blanks = zip(CUSTOM, rules.custom_cards, strict=False)
        cards += [written.copy_of or card for card, written in blanks]
    for card in rules.remove_cards:
        if card not in cards:
            raise Invalid("rules.remove_cards", f"The deck does not have that many of {card}.")
        cards.remove(card)
    return tuple(cards)


def _written_on(card: Card, rules: Rules) -> CustomCard:
    index = CUSTOM.index(card)
    return rules.custom_cards[index] if index < len(rules.custom_cards) else CustomCard()


def effect_of(card: Card, rules: Rules) -> Effect:
    """Say what a card does. Most house rules act here, by giving a card another effect."""
    if card == WILD_DRAW_FOUR and rules.no_bluffing and rules.stacking == "none":
        return Effect("next_draws", 4)
    if rules.stacking != "none" and RANK_OF.get(card) == "draw2":
        return Effect("draw_two", 2)
    if rules.seven_o and RANK_OF.get(card) in _SEVEN_O:
        return _SEVEN_O[RANK_OF[card]]
    if card not in CUSTOM:
        return _EFFECTS[card]
    written = _written_on(card, rules)
    return Effect(written.effect, written.count or 0) if written.effect else NO_EFFECT


def points_of(card: Card, rules: Rules) -> int:
    written = _written_on(card, rules).points if card in CUSTOM else None
    return _POINTS[card] if written is None else written


def points_in(cards: Iterable[Card], rules: Rules) -> int:
    return sum(points_of(card, rules) for card in cards)


def check_playable(rules: Rules, players: int) -> None:
    """Refuse a deck that could not be dealt, or whose game could never end."""
    deck = deck_of(rules)
    # A Wild Draw Four cannot open, so some other card must be left whatever is dealt.
    needed = players * rules.hand_size + deck.count(WILD_DRAW_FOUR) + 1
    if len(deck) < needed:
        raise Invalid(
            "rules.hand_size",
            f"Too few cards: dealing {rules.hand_size} each to {players} players needs a deck of "
            f"{needed}, and this one has {len(deck)}.",
        )
    if not points_in(deck, rules) and rules.max_rounds is None:
        raise Invalid("rules.remove_cards", "No card left is worth a point, so nobody could win.")
