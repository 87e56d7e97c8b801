"""How long `verify` takes on a game to 500, and on one ten times as long.

Run it with `.venv/bin/python -m benchmarks.verify`, after `scripts/test` has installed the tools.
"""

import json
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from games.audit.verify import verify
from games.bots.roster import choose_move
from games.engine.view import view_of
from tests.support.records import signed
from tests.support.table import Game
from unoserver.reading import Json


def record_to(target_score: int) -> Json:
    game, random = Game(1, seats=4, rules={"target_score": target_score}), Random(1)
    while not game.state.over:
        seat = game.state.turn
        game.do(seat, choose_move("easy", view_of(game.state, seat), random))
    return signed(game)


def best_of_five(job: Callable[[], object]) -> float:
    return min(timeit.repeat(job, number=1, repeat=5))


def main() -> None:
    print(f"{'target':>6} {'moves':>6} {'bytes':>9} {'command':>9} {'checking':>9} {'a move':>8}")
    for target_score in (500, 5000):
        record = record_to(target_score)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "record.json")
            size = path.write_text(json.dumps(record, separators=(",", ":")))
            command = [sys.executable, "-m", "unoserver", "verify", str(path)]
            whole = best_of_five(partial(subprocess.check_output, command))
        checking, moves = best_of_five(partial(verify, record)), len(record["moves"])
        print(
            f"{target_score:>6} {moves:>6} {size:>9} {whole:>8.2f}s {checking:>8.3f}s "
            f"{checking / moves * 1e6:>6.0f}µs"
        )


if __name__ == "__main__":
    main()
