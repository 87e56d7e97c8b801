"""Points and ranks. It is pure, and counts in whole numbers, so that equal totals are equal."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

# A *share* is a round's score, counted in parts of which this many make 100 points. It divides by
# 2, 4, 6 and so on to 18, so a tie at a table of any size up to ten gives a whole number.
WHOLE = 5040
# For a bye, and for a game that a moderator stopped.
MEAN = WHOLE // 2


class Played(NamedTuple):
    """One entrant's result at one table."""

    entrant: int
    table: Hashable
    share: int
    won: bool


class Standing(NamedTuple):
    rank: int
    points: float
    wins: int
    opponents_points: float


def with_absent_last(places: Sequence[int], absent: Collection[int]) -> list[int]:
    """Place a table's seats again, so that the absent share the place below all who came."""
    order = [(True, 0) if seat in absent else (False, it) for seat, it in enumerate(places)]
    return [1 + sum(other < it for other in order) for it in order]


def winners_of(won: set[int], places: Sequence[int], absent: set[int]) -> set[int]:
    """Give the seats that get a win. If none who came has `won`, it goes to the one placed first.

    That is only where someone was absent, since their hand or their stand-in may have taken it.
    """
    first = {seat for seat, it in enumerate(places) if it == 1}
    return won - absent or (first if absent and len(first) == 1 else set())


def share_for(place: int, places: Sequence[int]) -> int:
    """Give the share of the others at a table whom this place is above. A tie counts half."""
    halves = 2 * sum(it > place for it in places) + places.count(place) - 1
    return WHOLE * halves // (2 * (len(places) - 1))


def points_of(share: int | Fraction) -> float:
    return float(Fraction(100 * share, WHOLE))


def standings(
    entrants: Iterable[int], results: Sequence[Played], final: Mapping[int, int]
) -> dict[int, Standing]:
    """Rank by place in the `final`, and then by points, wins and the opponents' mean points."""
    shares: Counter[int] = Counter()
    tables = defaultdict(list)
    for it in results:
        shares[it.entrant] += it.share
        tables[it.table].append(it.entrant)
    wins = Counter(it.entrant for it in results if it.won)
    met: Counter[int] = Counter()
    met_shares: Counter[int] = Counter()
    for table in tables.values():
        total = sum(shares[it] for it in table)
        for one in table:
            met[one] += len(table) - 1
            met_shares[one] += total - shares[one]
    opponents = {it: Fraction(met_shares[it], met[it] or 1) for it in entrants}
    merit = {
        it: (it in final, -final.get(it, 0), shares[it], wins[it], opponents[it])
        for it in opponents
    }
    ranks: dict[object, int] = {}
    for rank, each in enumerate(sorted(merit.values(), reverse=True), start=1):
        ranks.setdefault(each, rank)
    return {
        it: Standing(ranks[merit[it]], points_of(shares[it]), wins[it], points_of(opponents[it]))
        for it in merit
    }
