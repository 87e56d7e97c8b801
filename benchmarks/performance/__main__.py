import argparse
import gc
import importlib
import resource
import sys
from pathlib import Path

from benchmarks.performance.report import Report
from unoserver.roles import set_up_django

PARTS = {
    "moves": "a move that both seats hear",
    "idle": "`serve` with nothing to do, also with 10,000 slow games",
    "overload": "three times as many moves as the server can take",
    "peers": "a move beside boardgame.io's, and beside its SQL alone",
    "streams": "1,000 spectators on streams and on long polls, and 10,000 idle streams",
    "load": "a quiet pair of players beside each kind of abuse",
    "neighbors": "a player beside a crowd of bots, a large deletion, and two loops of requests",
    "length": "move 500 against move 10, an unchanged GET, and the bytes of a game",
    "crowd": "a million games against ten thousand (takes 8 GB of disk)",
    "log": "the public log at a million entries against ten thousand",
    "engine": "the engine beside RLCard's",
    "bots": "how soon a bot replies",
    "timers": "10,000 timers that fall due together",
    "tournament": "seating 1,000 entrants, and a page of their standings",
    "memory": "each process over 100,000 moves",
    "start": "from `serve` to ready",
}


def main() -> None:
    parser = argparse.ArgumentParser(
        "scripts/benchmark",
        epilog="\n".join(f"  {name:12}{about}" for name, about in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", type=str.lower, help="by default, all of these")
    parser.add_argument(
        "--against",
        type=lambda folder: Path(folder).expanduser().resolve(),
        metavar="FOLDER",
        help="another checkout, to run beside this one in moves, idle, overload and timers",
    )
    parser.add_argument("--small", action="store_true", help="a minute or two for each part")
    arguments = parser.parse_intermixed_args()
    parts, other = arguments.parts or list(PARTS), arguments.against
    if other and not (other / "unoserver" / "cli.py").is_file():
        parser.error(f"{other} is not a checkout of uno-game-server")
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"there is no part called {unknown[0]!r}; choose from {', '.join(PARTS)}")
    if sys.platform != "linux":
        parser.error("it reads processor time from /proc, so it needs Linux")

    set_up_django()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))
    # Or this process's own pauses would be counted against the server.
    gc.set_threshold(100_000)
    report = Report(other)
    report.machine()
    for part in parts:
        module = importlib.import_module(f"benchmarks.performance.{part}")
        module.measure(report, **getattr(module, "SMALL", {}) if arguments.small else {})
    report.verdicts()


if __name__ == "__main__":
    main()
