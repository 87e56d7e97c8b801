"""Drawing cards, and turning the discards into a new draw pile."""

from collections.abc import Callable

from games.engine.cards import Card, Cards, in_order
from games.engine.step import Step
from games.engine.words import DrawReason


def draw(step: Step, seat: int, count: int, reason: DrawReason) -> Cards:
    """Draw `count` cards, or as many as there are."""
    cards: list[Card] = []
    while len(cards) < count and (card := _take(step)):
        cards.append(card)
    return _give(step, seat, tuple(cards), reason)


def draw_until(step: Step, seat: int, is_last: Callable[[Card], bool], reason: DrawReason) -> Cards:
    """Draw until a card is the last one wanted, or until the piles run out."""
    cards = []
    while card := _take(step):
        cards.append(card)
        if is_last(card):
            break
    return _give(step, seat, tuple(cards), reason)


def _take(step: Step) -> Card | None:
    table = step.table
    if not table.draw_pile:
        if not table.discard_pile:
            return None
        table.draw_pile, table.discard_pile = step.shuffled(table.discard_pile), ()
        step.tell("pile_reshuffled", count=len(table.draw_pile))
    card, table.draw_pile = table.draw_pile[0], table.draw_pile[1:]
    return card


def _give(step: Step, seat: int, cards: Cards, reason: DrawReason) -> Cards:
    player = step.table.seats[seat]
    player.hand = in_order(player.hand + cards)
    if cards:
        step.table.empty_draws = 0
    step.show("cards_drawn", cards, to=seat, seat=seat, reason=reason)
    return cards
