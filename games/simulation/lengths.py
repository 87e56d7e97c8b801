"""How long games are, in turns and rounds. `python -m games.simulation.lengths` measures again."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, TypedDict

from games.bots.roster import BOTS
from games.engine.rules import Rules
from games.engine.setup import MOST_SEATS
from games.simulation.rounds import Player, Result, play_round

_STORED = Path(__file__).with_name("lengths.json")
_HAND_SIZES = (2, 5, 7, 10)
_ROUNDS = 400
_TARGET = 500


class GameLengthJson(TypedDict):
    """Means from simulated rounds between `medium` bots, with the official rules."""

    seats: int
    hand_size: int
    turns_per_round: Annotated[float, "By all the seats together."]
    rounds_to_500: float
    rounds_to_500_lowest: Annotated[float, "Where the lowest total wins."]


@cache
def lengths() -> list[GameLengthJson]:
    stored: list[GameLengthJson] = json.loads(_STORED.read_text())
    return stored


def measure(seats: int, hand_size: int, rounds: int = _ROUNDS) -> GameLengthJson:
    players, rules = [Player("medium", BOTS["medium"])] * seats, Rules(hand_size=hand_size)
    results = [play_round(players, rules, f"lengths/{number}") for number in range(rounds)]
    return {
        "seats": seats,
        "hand_size": hand_size,
        "turns_per_round": round(sum(it.turns for it in results) / rounds, 1),
        "rounds_to_500": _rounds_per_game(results, lambda it, n: it.points * (n in it.winners)),
        "rounds_to_500_lowest": _rounds_per_game(results, lambda it, n: it.hand_points[n]),
    }


def _rounds_per_game(results: list[Result], gain: Callable[[Result, int], int]) -> float:
    """Score the rounds in a row, with a new game whenever a total reaches the target."""
    totals = fresh = [0] * len(results[0].hand_points)
    games = rounds = 0
    for number, result in enumerate(results, 1):
        totals = [total + gain(result, seat) for seat, total in enumerate(totals)]
        if max(totals) >= _TARGET:
            totals, games, rounds = fresh, games + 1, number
    return round(rounds / games, 1)


if __name__ == "__main__":
    tables = [(seats, size) for seats in range(2, MOST_SEATS + 1) for size in _HAND_SIZES]
    rows = ",\n".join(f"  {json.dumps(measure(*table))}" for table in tables)
    _STORED.write_text(f"[\n{rows}\n]\n")
