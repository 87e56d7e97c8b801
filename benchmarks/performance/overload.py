"""One address offers more moves than the server can take, beside the quiet players.

*Capacity* is what it stores while eight clients each move as soon as they are answered. The address
then offers three times that, and last has hundreds of such clients, which repeat a refused move at
once. The quiet players play throughout, and their pair's moves always count.
"""

import asyncio
import time
from collections import defaultdict, deque
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from statistics import median
from typing import NamedTuple

from benchmarks.connection import Connection
from benchmarks.performance import planned, quiet, sides
from benchmarks.performance.abuses import STRANGER
from benchmarks.performance.quiet import Quiet
from benchmarks.performance.rally import Rally, guests
from benchmarks.performance.report import Report, percentiles
from benchmarks.performance.service import Service

SMALL = {"rounds": 2}
_SECONDS = 4
# More than a lane lets wait or holds back, since a game has one move on its way at a time.
_GAMES, _PAIRS = 500, 50
_STEADY, _IMPATIENT = "at three times capacity", f"with {_GAMES} clients that never pause"


class _Offer(NamedTuple):
    """Moves a second, whatever the answers, or else clients that each wait for their answer."""

    rate: float = 0
    clients: int = 0


@dataclass
class _Tally:
    quiet: Quiet = field(default_factory=Quiet)
    # By status, how long each of the stranger's moves took.
    waits: defaultdict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    stored: float = 0
    # The moves that should have been offered, at the rate that was asked for.
    meant: float = 0
    seconds: int = 0

    @property
    def rate(self) -> float:
        return self.stored / self.seconds

    @property
    def offered(self) -> float:
        return sum(map(len, self.waits.values())) / self.seconds


async def _new_games(port: int) -> list[Rally]:
    async def add(connection: Connection, number: int) -> None:
        games.append(await Rally.between(pairs[number % _PAIRS], connection))

    with closing(Connection(port)) as connection:
        pairs, games = [await guests(connection, 2) for _ in range(_PAIRS)], list[Rally]()
    await planned.for_each(port, range(_GAMES), add)
    return games


async def _send(port: int, games: list[Rally], offer: _Offer, tally: _Tally) -> float:
    """Move in each game in turn, and say how long it took."""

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
        sent = [asyncio.create_task(client()) for _ in range(offer.clients)]
        while offer.rate and (elapsed := time.monotonic() - began) < _SECONDS:
            more = min(len(free_games), int(offer.rate * elapsed) - len(sent))
            sent += [asyncio.create_task(move()) for _ in range(more)]
            await asyncio.sleep(0.002)
        await asyncio.gather(*sent)
        return time.monotonic() - began


def _stretch(service: Service, games: list[Rally], offer: _Offer, tally: _Tally) -> None:
    waited, lasted = quiet.beside(service, partial(_send, service.port, games, offer, tally))
    tally.quiet += waited
    # They play on until the last of the stranger's moves is answered.
    tally.stored += len(waited.moves) * _SECONDS / lasted
    tally.meant += offer.rate * _SECONDS
    tally.seconds += _SECONDS


def measure(report: Report, rounds: int = 6) -> None:
    idle, full = defaultdict[str, Quiet](Quiet), defaultdict[str, _Tally](_Tally)
    over = defaultdict[tuple[str, str], _Tally](_Tally)
    with sides.running_sides(report.other, **quiet.SETTINGS) as services:
        games = {name: asyncio.run(_new_games(it.port)) for name, it in services.items()}
        for name, service in sides.in_turns(services, rounds):
            idle[name] += quiet.alone(service, _SECONDS)
            earlier = full[name].stored
            _stretch(service, games[name], _Offer(clients=8), full[name])
            # This round's, since the machine's speed drifts.
            capacity = (full[name].stored - earlier) / _SECONDS
            _stretch(service, games[name], _Offer(rate=3 * capacity), over[name, _STEADY])
            _stretch(service, games[name], _Offer(clients=_GAMES), over[name, _IMPATIENT])
    report.table(
        [
            *("", "Capacity", "Offered", "Served", "Refused in"),
            *("Quiet p50", "p99", "Idle p50", "p99", "Timeouts"),
        ],
        [
            [
                f"{name}, {how}",
                f"{full[name].rate:.0f} a second",
                f"{it.offered / full[name].rate:.1f}",
                f"{it.rate / full[name].rate:.2f}",
                f"{median(it.waits.get(503, [0])) * 1000:.0f} ms",
                *percentiles(it.quiet.moves),
                *percentiles(idle[name].moves),
                str(it.quiet.timeouts),
            ]
            for (name, how), it in over.items()
        ],
    )
    capacity, steady = full[sides.THIS].rate, over[sides.THIS, _STEADY]
    # Or the next figure would be of a lighter load than it says.
    sent = steady.offered * steady.seconds / steady.meant
    report.target(f"Moves sent {_STEADY}, to those meant", sent, 0.98, at_least=True)
    report.target(f"Served {_STEADY}, to capacity", steady.rate / capacity, 0.9, at_least=True)
    for how in (_STEADY, _IMPATIENT):
        waited = over[sides.THIS, how].quiet
        report.target(f"A quiet move's p99 {how}, to idle", waited.p99 / idle[sides.THIS].p99, 5)
        report.target(f"Quiet turns that timed out {how}", waited.timeouts, 0)
