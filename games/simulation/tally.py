"""Adding up rounds, and how far each mean can be trusted."""

from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

Interval = tuple[float, float]

_Z = NormalDist().inv_cdf(0.975)


@dataclass
class Sums:
    """Of whole numbers, so that the order of adding changes nothing."""

    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    @property
    def mean(self) -> float:
        return self.total / self.count

    def mean_interval(self) -> Interval | None:
        """Give the mean's 95% interval, or None for one round, which says nothing of the spread."""
        if self.count < 2:
            return None
        variance = (self.squares - self.total * self.mean) / (self.count - 1)
        margin = _Z * sqrt(max(variance, 0) / self.count)
        return max(self.mean - margin, 0), self.mean + margin

    def share_interval(self) -> Interval:
        """Give Wilson's 95% interval, which holds for few rounds and for shares near 0 or 1."""
        weight = self.count + _Z**2
        middle = (self.total + _Z**2 / 2) / weight
        margin = _Z * sqrt(self.total * (1 - self.mean) + _Z**2 / 4) / weight
        return max(middle - margin, 0), min(middle + margin, 1)


@dataclass
class Tally:
    # By player, in the order given and not by seat.
    wins: list[Sums]
    turns: Sums = field(default_factory=Sums)
    points: Sums = field(default_factory=Sums)
    hand_points: list[Sums] = field(default_factory=list)
    moves: int = 0
