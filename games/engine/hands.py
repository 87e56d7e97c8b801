"""Whole hands changing owner."""

from games.engine.cards import Cards, in_order
from games.engine.step import Step
from games.engine.words import HandReason


def give_hand(step: Step, seat: int, cards: Cards, reason: HandReason) -> None:
    hand = step.table.seats[seat].hand = in_order(cards)
    step.show("hand_received", hand, to=seat, seat=seat, reason=reason)


def deal_out(step: Step, cards: Cards, dealer: int, reason: HandReason) -> None:
    """Deal one card at a time, starting left of `dealer`."""
    order = step.table.around_from(dealer, "left")
    for place, seat in enumerate(order):
        give_hand(step, seat, cards[place :: len(order)], reason)


def swap_hands(step: Step, seat: int, target: int) -> None:
    if target == seat:
        return
    mine, theirs = step.table.seats[seat].hand, step.table.seats[target].hand
    step.tell("hands_swapped", seat=seat, target=target)
    give_hand(step, seat, theirs, "swap")
    give_hand(step, target, mine, "swap")


def shuffle_hands(step: Step, seat: int) -> None:
    cards = step.shuffled(card for player in step.table.seats for card in player.hand)
    step.tell("hands_shuffled", seat=seat)
    deal_out(step, cards, seat, "shuffle")


def pass_hands(step: Step, seat: int) -> None:
    table = step.table
    passed = {table.after(giver): table.seats[giver].hand for giver in table.players}
    step.tell("hands_passed", seat=seat, direction=table.direction)
    for taker in table.around_from(seat):
        give_hand(step, taker, passed[taker], "pass")
