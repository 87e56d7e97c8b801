"""The engine beside RLCard's: rounds of two random players, with neither's deal counted."""

from random import Random
from time import thread_time
from typing import Any

from benchmarks.performance import installing
from benchmarks.performance.report import Report
from games.audit.shuffle import SeededChance
from games.engine import game
from games.engine.legality import legal_moves
from games.engine.moves import Command
from games.engine.rules import Rules
from games.engine.setup import Setup

SMALL = {"count": 500}


def _our_round(random: Random) -> tuple[int, float]:
    """A step checks the move, and makes a new table, its events and the next legal moves."""
    chance = SeededChance("game", random.randbytes(32))
    setup = Setup(2, ("easy", "easy"), Rules(deck="classic", max_rounds=1))
    table = game.create(setup, "", 0, chance).table
    moves, steps, started = legal_moves(table, table.turn), 0, thread_time()
    while not table.over:
        move = random.choice([it for it in moves if it.type == "play"] or moves)
        table = game.apply(table, Command(move, table.turn, "bot", 0), chance).table
        moves, steps = legal_moves(table, table.turn), steps + 1
    return steps, thread_time() - started


def _their_round(environment: Any, random: Random) -> tuple[int, float]:
    state, _ = environment.reset()
    steps, started = 0, thread_time()
    while not environment.is_over():
        state, _ = environment.step(random.choice(list(state["legal_actions"])))
        steps += 1
    return steps, thread_time() - started


def measure(report: Report, count: int = 2000) -> None:
    installing.rlcard()
    import rlcard

    environment, random = rlcard.make("uno", config={"seed": 0}), Random(0)
    rounds = [
        (_our_round(random), _their_round(environment, random), _our_round(random))
        for _ in range(count)
    ]
    ours, theirs, again = (
        sum(steps for steps, _ in side) / sum(seconds for _, seconds in side)
        for side in zip(*rounds, strict=True)
    )
    rows = [["uno-game-server", f"{ours:,.0f}"], ["RLCard's env.step", f"{theirs:,.0f}"]]
    report.table(["The engine alone", "Moves a second"], rows)
    report.target(
        "Engine moves a second, to RLCard's", ours / theirs, 1, at_least=True, control=again / ours
    )
