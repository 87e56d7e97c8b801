"""What a hand is good for: its makeup, and the cards that it can shed in one turn."""

from functools import lru_cache
from typing import NamedTuple

from games.bots.bot import SKIPPING
from games.bots.hard.card_sets import FACE, OF_COLOR, OF_RANK, CardSet, playable_on, share
from games.engine.cards import COLOR_OF, COLORS, FACES, RANK_OF, WILD_DRAW_FOUR, Card, is_wild
from games.engine.deck import effect_of, points_of
from games.engine.rules import Rules

_LONGEST_RUN = 5


class Makeup(NamedTuple):
    size: int
    by_color: dict[str, int]
    actions_by_color: dict[str, int]
    by_rank: dict[str, int]
    draw_fours: int
    other_wilds: int
    # Cards that share their rank with one of another color, and so lead from color to color.
    links: int
    points: int
    # The cards that one of its colored cards could be played on.
    follows: CardSet


@lru_cache(maxsize=64)
def _points(rules: Rules) -> dict[Card, int]:
    return {card: points_of(card, rules) for card in FACES}


def makeup_of(hand: list[Card], rules: Rules) -> Makeup:
    by_color: dict[str, int] = dict.fromkeys(COLORS, 0)
    actions = by_color.copy()
    by_rank: dict[str, int] = {}
    follows = links = 0
    colored = [card for card in hand if card in COLOR_OF]
    for card in colored:
        color, rank = COLOR_OF[card], RANK_OF[card]
        by_color[color] += 1
        actions[color] += not rank.isdigit()
        by_rank[rank] = by_rank.get(rank, 0) + 1
        follows |= OF_COLOR[color] | OF_RANK[rank]
    for card in colored:
        links += by_rank[RANK_OF[card]] > colored.count(card)
    draw_fours = hand.count(WILD_DRAW_FOUR)
    other_wilds = len(hand) - len(colored) - draw_fours
    points = sum(map(_points(rules).__getitem__, hand))
    return Makeup(
        len(hand), by_color, actions, by_rank, draw_fours, other_wilds, links, points, follows
    )


@lru_cache(maxsize=64)
def cards_that_keep_the_turn(rules: Rules, players: int) -> frozenset[Card]:
    effects = ["extra_turn"]
    if players == 2:
        effects += [*SKIPPING, "reverse"] if rules.two_player_reverse_skips else SKIPPING
    return frozenset(card for card in FACES if effect_of(card, rules).name in effects)


def longest_run(
    hand: list[Card], playable: CardSet, again: frozenset[Card], most: int = _LONGEST_RUN
) -> int:
    """Count the cards that can be played before anyone else has a turn."""
    longest = 0
    for card in dict.fromkeys(hand):
        if not FACE[card] & playable:
            continue
        longest = max(longest, 1)
        if card in again and most > 1:
            rest = hand.copy()
            rest.remove(card)
            after = -1 if is_wild(card) else playable_on(card, COLOR_OF[card])
            longest = max(longest, 1 + longest_run(rest, after, again, most - 1))
    return longest


def chance_to_go_out(hand: list[Card], again: frozenset[Card], tops: CardSet) -> float:
    """Give the share of `tops` on which the whole hand could be played in one turn."""
    if len(hand) > _LONGEST_RUN or sum(card not in again for card in hand) > 1:
        return 0.0
    good = 0
    for place, card in enumerate(hand):
        rest = hand[:place] + hand[place + 1 :]
        after = -1 if is_wild(card) else playable_on(card, COLOR_OF[card])
        if not rest or (card in again and longest_run(rest, after, again) == len(rest)):
            good |= after
    return share(good, tops)
