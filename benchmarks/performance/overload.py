"""One address offers three times as many moves as the server can take, beside the quiet players.

*Capacity* is what it stores while eight clients each move as soon as they are answered. The quiet
players play then too, and their pair's moves count both times.
"""

import asyncio
import time
from collections import defaultdict, deque
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from statistics import median

from benchmarks.connection import Connection
from benchmarks.performance import planned, quiet, sides
from benchmarks.performance.abuses import STRANGER
from benchmarks.performance.quiet import Quiet
from benchmarks.performance.rally import Rally, guests
from benchmarks.performance.report import Report, percentiles
from benchmarks.performance.service import Service

SMALL = {"rounds": 2}
_SECONDS = 4
# More than a lane lets wait, since a game has one move on its way at a time.
_GAMES, _PAIRS = 400, 50


@dataclass
class _Tally:
    quiet: Quiet = field(default_factory=Quiet)
    # By status, how long each of the stranger's moves took.
    waits: defaultdict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    stored: float = 0
    seconds: int = 0

    @property
    def rate(self) -> float:
        return self.stored / self.seconds


async def _new_games(port: int) -> list[Rally]:
    async def add(connection: Connection, number: int) -> None:
        games.append(await Rally.between(pairs[number % _PAIRS], connection))

    with closing(Connection(port)) as connection:
        pairs, games = [await guests(connection, 2) for _ in range(_PAIRS)], list[Rally]()
    await planned.for_each(port, range(_GAMES), add)
    return games


async def _send(port: int, games: list[Rally], rate: float | None, tally: _Tally) -> float:
    """Move in each game in turn, at a rate or else eight at a time, and say how long it took."""

    async def move() -> None:
        game, connection, sent = free_games.popleft(), free_connections.pop(), time.monotonic()
        status = (await game.try_move(connection)).status
        tally.waits[status].append(time.monotonic() - sent)
        tally.stored += status == 201 and time.monotonic() < began + _SECONDS
        free_games.append(game)
        free_connections.append(connection)

    async def client() -> None:
        while time.monotonic() < began + _SECONDS:
            await move()

    with ExitStack() as open_ones:
        free_connections = [
            open_ones.enter_context(closing(Connection(port, STRANGER))) for _ in games
        ]
        free_games, began = deque(games), time.monotonic()
        sent = [] if rate else [asyncio.create_task(client()) for _ in range(8)]
        while rate and (elapsed := time.monotonic() - began) < _SECONDS:
            more = min(len(free_games), int(rate * elapsed) - len(sent))
            sent += [asyncio.create_task(move()) for _ in range(more)]
            await asyncio.sleep(0.002)
        await asyncio.gather(*sent)
        return time.monotonic() - began


def _stretch(service: Service, games: list[Rally], rate: float | None, tally: _Tally) -> None:
    waited, lasted = quiet.beside(service, partial(_send, service.port, games, rate, tally))
    tally.quiet += waited
    # They play on until the last of the stranger's moves is answered.
    tally.stored += len(waited.moves) * _SECONDS / lasted
    tally.seconds += _SECONDS


def measure(report: Report, rounds: int = 6) -> None:
    idle, full, over = defaultdict[str, Quiet](Quiet), defaultdict(_Tally), defaultdict(_Tally)
    with sides.running_sides(report.other, **quiet.SETTINGS) as services:
        games = {name: asyncio.run(_new_games(it.port)) for name, it in services.items()}
        for name, service in sides.in_turns(services, rounds):
            idle[name] += quiet.alone(service, _SECONDS)
            _stretch(service, games[name], None, full[name])
            _stretch(service, games[name], 3 * full[name].rate, over[name])
    report.table(
        [
            *("", "Capacity", "Offered", "Served", "Refused in"),
            *("Quiet p50", "p99", "Idle p50", "p99", "Timeouts"),
        ],
        [
            [
                name,
                f"{full[name].rate:.0f} a second",
                f"{sum(map(len, it.waits.values())) / it.seconds / full[name].rate:.1f}",
                f"{it.rate / full[name].rate:.2f}",
                f"{median(it.waits.get(503, [0])) * 1000:.0f} ms",
                *percentiles(it.quiet.moves),
                *percentiles(idle[name].moves),
                str(it.quiet.timeouts),
            ]
            for name, it in over.items()
        ],
    )
    ours, what = over[sides.THIS], "at three times capacity"
    served = ours.rate / full[sides.THIS].rate
    report.target(f"Served {what}, to capacity", served, 0.9, at_least=True)
    report.target(f"A quiet move's p99 {what}, to idle", ours.quiet.p99 / idle[sides.THIS].p99, 5)
    report.target(f"Quiet turns that timed out {what}", ours.quiet.timeouts, 0)
