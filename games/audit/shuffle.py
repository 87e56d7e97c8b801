"""All of a game's luck, drawn from its seed.

`random` is not used, because its output may change between versions of Python.
"""

import itertools
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from games.audit.hashing import digest, mac
from games.engine.cards import Card, Cards
from games.engine.chance import Occasion

SEED_BYTES = 32
_NUMBERS = 2**32


def commitment_to(seed: bytes) -> str:
    return digest("seed", seed.hex()).hex()


@dataclass(frozen=True)
class SeededChance:
    game_id: str
    seed: bytes = field(repr=False)

    def shuffled(self, cards: Iterable[Card], occasion: Occasion) -> Cards:
        """Shuffle by Fisher-Yates. The first card of the result is the top of the pile."""
        pile, numbers = sorted(cards), self._numbers(occasion)
        for last in range(len(pile) - 1, 0, -1):
            other = unbiased_below(last + 1, numbers)
            pile[last], pile[other] = pile[other], pile[last]
        return tuple(pile)

    def below(self, limit: int, occasion: Occasion) -> int:
        return unbiased_below(limit, self._numbers(occasion))

    def _numbers(self, occasion: Occasion) -> Iterator[int]:
        key = mac(self.seed, "round", [self.game_id, occasion.round, occasion.entropies])
        for block in itertools.count():
            yield from struct.unpack(">8I", mac(key, "rand", [occasion.use, block]))


def unbiased_below(limit: int, numbers: Iterator[int]) -> int:
    # Numbers past the last whole multiple of `limit` would favor the low results.
    fair = _NUMBERS - _NUMBERS % limit
    while (number := next(numbers)) >= fair:
        pass
    return number % limit
