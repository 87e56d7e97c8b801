"""A network of one hidden layer, which says how much a move adds to the chance of winning."""

import json
from functools import cache
from importlib.resources import files
from operator import mul
from typing import NamedTuple

from games.bots.hard.features import Features


class Unit(NamedTuple):
    weights: list[float]
    bias: float
    output: float


def worth(features: Features, network: list[Unit]) -> float:
    total = 0.0
    for weights, bias, output in network:
        level = sum(map(mul, weights, features), bias)
        if level > 0:
            total += level * output
    return total


def network_name(players: int) -> str:
    """Pick a network. Two players have their own, as every action card then keeps the turn."""
    return "duel" if players == 2 else "crowd"


@cache
def load_network(name: str) -> list[Unit]:
    text = files(__package__).joinpath(f"{name}.json").read_text()
    return [Unit(*unit) for unit in json.loads(text)]
