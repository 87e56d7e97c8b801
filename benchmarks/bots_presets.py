"""`hard` against `medium` under every preset, on one core: `python -m benchmarks.bots_presets`."""

import sys

from games.bots.roster import BOTS
from games.engine.presets import PRESETS
from games.engine.rules import read_new_rules
from games.simulation.rounds import Player
from games.simulation.series import play_series

SEED = 2026
ROUNDS = 2000


def share(preset, seats):
    players = [Player(name, BOTS[name]) for name in ["hard", *["medium"] * (seats - 1)]]
    wins = play_series(players, read_new_rules({}, preset), ROUNDS, SEED, cores=1).wins[0]
    low, high = wins.share_interval()
    return f"{wins.mean:.1%} ({low:.1%} to {high:.1%})"


if __name__ == "__main__":
    for preset in sys.argv[1:] or PRESETS:
        print(f"| `{preset}` | {share(preset, 2)} | {share(preset, 4)} |", flush=True)
