"""The tables of docs/operators/performance.md: `python -m benchmarks.bots`. It needs rlcard."""

import time

from benchmarks.bots_rlcard import RLCARD
from games.bots.easy import BASELINE
from games.bots.roster import BOTS
from games.engine.rules import read_rules
from games.simulation.rounds import Player
from games.simulation.series import play_series

SEED = 2026
ROUNDS = 10_000

PLAYERS = {
    **{name: Player(name, bot) for name, bot in BOTS.items()},
    "baseline": Player("baseline", BASELINE),
    # Under a name that hard does not know, so that it is suspected of bluffing as a person is.
    "stranger": Player("stranger", BASELINE),
    "rlcard": Player("rlcard", RLCARD),
}
MATCHES = [
    ("hard", "baseline"),
    ("hard", "medium"),
    ("hard", "rlcard"),
    ("medium", "baseline"),
    ("hard", "stranger"),
]


def series(players, deck, rounds=ROUNDS):
    return play_series(players, read_rules({"deck": deck}), rounds, SEED, cores=1)


def strength():
    for first, other in MATCHES:
        for others in (1, 3):
            wins = series([PLAYERS[first], *[PLAYERS[other]] * others], "classic").wins[0]
            low, high = wins.share_interval()
            print(f"{first} against {others} {other}: {wins.mean:.1%} ({low:.1%} to {high:.1%})")


def round_length():
    for seats in (2, 4):
        tally = series([PLAYERS["baseline"]] * seats, "shuffle")
        for name, sums in (("turns", tally.turns), ("points", tally.points)):
            low, high = sums.mean_interval()
            print(f"{seats} baselines, {name}: {sums.mean:.1f} ({low:.1f} to {high:.1f})")


def thinking_time():
    hard, times = BOTS["hard"], []

    def timed(*seen):
        started = time.thread_time()
        move = hard.take_turn(*seen)
        times.append(1000 * (time.thread_time() - started))
        return move

    for seats, deck in ((2, "classic"), (4, "classic"), (10, "swap")):
        times.clear()
        series([Player("hard", hard._replace(take_turn=timed))] * seats, deck, 200)
        mean = sum(times) / len(times)
        print(f"{seats} hard bots, {deck}: {mean:.2f} ms a move, at most {max(times):.1f}")


if __name__ == "__main__":
    thinking_time()
    round_length()
    strength()
