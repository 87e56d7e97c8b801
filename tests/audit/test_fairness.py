"""Chi-square over where each of 112 cards lands in 100,000 seeded shuffles."""

from statistics import NormalDist

import pytest

from games.audit.shuffle import SeededChance, unbiased_below
from games.engine.chance import Occasion
from tests.support.table import GAME_ID

SHUFFLES, SIZE, FALSE_ALARMS = 100_000, 112, 0.001
# Each gets a face of its own, so that two copies cannot hide each other's bias.
CARDS = [f"{number:03}" for number in range(SIZE)]
DEAL = Occasion(1, (None,) * 4, 1)


class Biased(SeededChance):
    """The usual mistake: swapping with any card, not only with those not yet placed."""

    def shuffled(self, cards, occasion):
        pile, numbers = sorted(cards), self._numbers(occasion)
        for last in range(len(pile)):
            other = unbiased_below(len(pile), numbers)
            pile[last], pile[other] = pile[other], pile[last]
        return tuple(pile)


def p_value(chi_square, freedom):
    """Wilson and Hilferty's approximation, which is close for this many degrees of freedom."""
    spread = 2 / (9 * freedom)
    return 1 - NormalDist(1 - spread, spread**0.5).cdf((chi_square / freedom) ** (1 / 3))


def p_values(kind, shuffles):
    """For the whole table, and for the worst card after allowing for there being 112."""
    landed = {card: [0] * SIZE for card in CARDS}
    for seed in range(shuffles):
        for place, card in enumerate(kind(GAME_ID, seed.to_bytes(32)).shuffled(CARDS, DEAL)):
            landed[card][place] += 1
    expected = shuffles / SIZE
    by_card = [sum((n - expected) ** 2 / expected for n in row) for row in landed.values()]
    # The cards of one shuffle are not independent, which this factor makes up for.
    whole = p_value(sum(by_card) * (SIZE - 1) / SIZE, (SIZE - 1) ** 2)
    return whole, min(1, p_value(max(by_card), SIZE - 1) * SIZE)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "shuffles", [SHUFFLES // 10, pytest.param(SHUFFLES, marks=pytest.mark.long)]
)
def test_no_card_favors_any_position(shuffles):
    assert min(p_values(SeededChance, shuffles)) > FALSE_ALARMS


@pytest.mark.thorough
def test_the_same_test_rejects_a_biased_shuffle_with_a_tenth_of_the_shuffles():
    assert max(p_values(Biased, SHUFFLES // 10)) < FALSE_ALARMS
