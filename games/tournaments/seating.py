"""Who sits with whom in a round. It is pure: the same arguments always give the same tables.

No quick method finds the best seating (the social golfer problem), so it starts from a random one
and swaps people for a bounded time. In order of weight, it avoids a bye out of turn, a pair who
must be kept apart, a pair who have met, and a small table out of turn.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial
from random import Random

# A round's tables, each as its entrants' numbers. A table of one is a bye.
Tables = list[list[int]]

# Each weight is more than all the lighter ones can add up to.
_MET_ONCE = 10**6
_APART = 10**50
_BYE = 10**60
# A pair's next meeting weighs this many times as much as their last.
_AGAIN = 16
_SWAPS_TRIED_EACH = 1500
_MOST_SWAPS_TRIED = 100_000
_PARTNERS_TRIED = 40


def table_sizes(entrants: int, table_size: int) -> list[int]:
    """Give the sizes of the fewest tables that seat everyone, as even as can be, largest first."""
    tables = -(-entrants // table_size)
    size, larger = divmod(entrants, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def seat(
    entrants: Sequence[int],
    table_size: int,
    past: Sequence[Tables],
    apart: Collection[tuple[int, int]],
    seed: str,
) -> Tables:
    """Seat the entrants for the round after those in `past`, in the order of their seats."""
    random = Random(seed)
    search = _Search(entrants, table_sizes(len(entrants), table_size), past, apart, random)
    tables = search.best(min(_MOST_SWAPS_TRIED, _SWAPS_TRIED_EACH * len(entrants)))
    return [random.sample(table, len(table)) for table in tables]


def _pair_costs(
    entrants: Sequence[int], past: Sequence[Tables], apart: Collection[tuple[int, int]]
) -> dict[int, dict[int, int]]:
    met: dict[int, Counter[int]] = {it: Counter() for it in entrants}
    for table in (table for tables in past for table in tables):
        for one in met.keys() & table:
            met[one].update(table)
    costs = {
        one: {other: _MET_ONCE * _AGAIN ** (times - 1) for other, times in others.items()}
        for one, others in met.items()
    }
    for one, other in apart:
        costs[one][other] = costs[other][one] = _APART
    for one in entrants:
        costs[one][one] = 0
    return costs


def _times_at_small_tables(past: Sequence[Tables]) -> Counter[int]:
    times: Counter[int] = Counter()
    for tables in past:
        largest = max(map(len, tables), default=0)
        times.update(it for table in tables if len(table) < largest for it in table)
    return times


class _Search:
    def __init__(
        self,
        entrants: Sequence[int],
        sizes: list[int],
        past: Sequence[Tables],
        apart: Collection[tuple[int, int]],
        random: Random,
    ) -> None:
        self._random, self._largest = random, sizes[0]
        self._pairs = _pair_costs(entrants, past, apart)
        times = _times_at_small_tables(past)
        # The small tables come last, so the search begins with them shared out fairly.
        self._people = sorted(random.sample(entrants, len(entrants)), key=lambda it: -times[it])
        queue = iter(self._people)
        self._tables = [[next(queue) for _ in range(size)] for size in sizes]
        self._table_of = {it: table for table in self._tables for it in table}
        small = [times[it] for table in self._tables if len(table) < sizes[0] for it in table]
        fair, weight = max(small, default=0), _BYE if sizes[-1] == 1 else 1
        # Whoever has had more small tables than `fair` is due a large one, and with fewer a small.
        self._excess = {it: (times[it] - fair) * weight if small else 0 for it in entrants}

    def best(self, budget: int) -> Tables:
        """Swap until nobody is badly placed, or `budget` swaps have been weighed."""
        best, lowest, cost = [list(it) for it in self._tables], 0, 0
        while budget > 0 and len(self._tables) > 1:
            unhappy = [it for it in self._people if self._cost(it, self._table_of[it], it)]
            before = cost
            for one in self._random.sample(unhappy, min(len(unhappy), budget // _PARTNERS_TRIED)):
                others = self._random.sample(self._people, min(_PARTNERS_TRIED, len(self._people)))
                other = min(others, key=partial(self._change, one))
                if self._change(one, other) <= 0:
                    cost += self._swap(one, other)
            budget -= max(1, len(unhappy)) * min(_PARTNERS_TRIED, len(self._people))
            if cost < lowest:
                best, lowest = [list(it) for it in self._tables], cost
            if not unhappy:
                break
            if cost == before:
                # A swap for the worse leads out of a dead end.
                one, other = self._random.choice(unhappy), self._random.choice(self._people)
                cost += 0 if other in self._table_of[one] else self._swap(one, other)
        return best

    def _cost(self, one: int, table: list[int], instead_of: int) -> int:
        """Weigh how badly `one` would be placed at this table, in the seat of `instead_of`."""
        pairs, excess = self._pairs[one], self._excess[one]
        company = sum([pairs.get(it, 0) for it in table]) - pairs.get(instead_of, 0)
        return company + max(0, excess if len(table) < self._largest else -excess)

    def _change(self, one: int, other: int) -> int:
        """Say what swapping two people would add to the cost. At one table, it is never chosen."""
        here, there = self._table_of[one], self._table_of[other]
        if here is there:
            return _BYE
        now = self._cost(one, here, one) + self._cost(other, there, other)
        return self._cost(one, there, other) + self._cost(other, here, one) - now

    def _swap(self, one: int, other: int) -> int:
        change, here, there = self._change(one, other), self._table_of[one], self._table_of[other]
        here[here.index(one)], there[there.index(other)] = other, one
        self._table_of[one], self._table_of[other] = there, here
        return change
