"""A game in the engine alone, so that a rule's test reads like the rulebook."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import pytest

from games.audit.shuffle import SeededChance, commitment_to
from games.engine import game
from games.engine.deck import deck_of
from games.engine.legality import legal_moves
from games.engine.lobby import free_seat
from games.engine.moves import Command, Move
from games.engine.rules import read_rules
from games.engine.setup import read_setup
from games.engine.timers import next_timer
from unoserver.refusals import Refusal

START = 1_800_000_000_000
GAME_ID = "00000000-0000-4000-8000-000000000000"


class Game:
    """Keeps every outcome, with a clock that only moves when told to."""

    def __init__(self, seed=0, join=True, version=1, **setup):
        self.seed = seed.to_bytes(32)
        self.chance = SeededChance(GAME_ID, self.seed)
        self.setup, self.now = read_setup(setup), START
        self.setup = replace(self.setup, rules=replace(self.setup.rules, version=version))
        self.outcomes = [game.create(self.setup, commitment_to(self.seed), self.now, self.chance)]
        while join and len(self.state.players) < len(self.state.seats):
            self.do(free_seat(self.state), Move("join"))

    @property
    def state(self):
        return self.outcomes[-1].table

    def do(self, seat, move, by=None):
        by = by or ("bot" if self.state.seats[seat].played_by_bot else "player")
        outcome = game.apply(self.state, Command(move, seat, by, self.now), self.chance)
        self.outcomes.append(outcome)
        return outcome.events

    def fire_timer(self):
        timer = next_timer(self.state)
        self.now = max(self.now, timer.due_at)
        return self.do(timer.seat, timer.move, "timer")

    def events(self, event_type):
        return [e for outcome in self.outcomes for e in outcome.events if e.type == event_type]


class Seating(NamedTuple):
    first: int = 0
    direction: str = "left"
    deck: str = "swap"


DECK_RULES = {"blanks": {"custom_cards": [{"as": "blue-0"}]}}


class Table(Game):
    """Seats are counted from the first player, in the order of play, wherever they really sit."""

    def __init__(self, seating, hands, top, draw, discard, scores, players, bots, seed, rules):
        hands, version = [hand.split() for hand in hands], rules.pop("version", 1)
        top_card, color = [*(top or "").split(), None, None][:2]
        named = [card for cards in (*hands, draw.split(), discard.split()) for card in cards]
        if "deck" not in rules and "custom_cards" not in rules:
            chosen = {"deck": seating.deck, **DECK_RULES.get(seating.deck, {})}
            if {*named, top_card} <= {*deck_of(read_rules(chosen)), None}:
                rules = {**chosen, **rules}
        self.named, size = len(hands), players or len(hands)
        spare = Counter(deck_of(read_rules(rules))) - Counter([*named, top_card])
        hands += [[card] for card in list(spare)[: size - len(hands)]]

        stride = 1 if seating.direction == "left" else -1
        self.real = [(seating.first + stride * seat) % size for seat in range(size)]
        position = {
            "hands": [hands[self.real.index(seat)] for seat in range(size)],
            "scores": scores and [scores[self.real.index(seat)] for seat in range(size)],
            "top_card": top_card,
            "color": color,
            "draw_pile": draw.split(),
            "discard_pile": discard.split(),
            "turn": self.real[0],
            "dealer": self.real[-1],
            "direction": seating.direction,
        }
        super().__init__(
            seed, version=version, seats=size, bots=bots, rules=rules, position=position
        )

    def move(self, seat, kind, card=None, color=None, swap_with=None, uno=False):
        if swap_with in range(len(self.real)):
            swap_with = self.real[swap_with]
        return self.do(self.real[seat], Move(kind, card, color, swap_with, uno))

    def play(self, seat, card, **choices):
        return self.move(seat, "play", card, **choices)

    def refusal(self, seat, kind, card=None, **choices):
        with pytest.raises(Refusal) as caught:
            self.move(seat, kind, card, **choices)
        return caught.value.code

    def wait(self, seconds):
        self.now += round(seconds * 1000)

    def hand(self, seat):
        return " ".join(self.state.seats[self.real[seat]].hand)

    def legal_moves(self, seat):
        return legal_moves(self.state, self.real[seat])

    @property
    def turn(self):
        return self.real.index(self.state.turn)

    @property
    def card_counts(self):
        return [len(self.state.seats[seat].hand) for seat in self.real[: self.named]]

    @property
    def scores(self):
        return [self.state.seats[seat].score for seat in self.real[: self.named]]

    @property
    def winners(self):
        return sorted(self.real.index(seat) for seat in self.state.winners)

    @property
    def window(self):
        return self.state.uno_window and self.real.index(self.state.uno_window.seat)


def position(
    hands,
    top="red-7",
    draw="",
    discard="",
    scores=None,
    players=None,
    bots=(),
    seed=0,
    seating=Seating(),  # noqa: B008
    **rules,
):
    """`players` fills the table up with one-card hands."""
    return Table(seating, hands, top, draw, discard, scores, players, bots, seed, rules)
