"""A quiet pair of players, and a quiet player of a bot, beside each abuse in turn."""

import asyncio
import multiprocessing
import statistics
import time
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from benchmarks.connection import Connection
from benchmarks.performance import abuses
from benchmarks.performance.bots import Person
from benchmarks.performance.rally import Rally, guests
from benchmarks.performance.report import Report, percentiles
from benchmarks.performance.service import Service, running_service
from tests.support.receivers import Http1, Receiver

_QUIET = "198.51.100.7"
_TURN_SECONDS = 4


class Quiet(NamedTuple):
    moves: list[float]
    replies: list[float]
    pushes: list[float]
    timeouts: int

    @property
    def p99(self) -> float:
        return statistics.quantiles(self.moves, n=100, method="inclusive")[98]


async def _play_quietly(port: int, begin: Callable[[], None], goes_on: Callable[[], bool]) -> Quiet:
    async def pair() -> None:
        while goes_on():
            moves.append(await game.move(connection))
            await asyncio.sleep(0.04)

    async def against_a_bot(person: Person) -> None:
        while goes_on():
            while person.game["turn"] == 1:
                await person.hear()
            await asyncio.sleep(0.5)
            sent = time.perf_counter()
            await person.move()
            if person.game["turn"] == 1:
                await person.hear()
                replies.append(time.perf_counter() - sent)

    async def with_a_webhook() -> None:
        while goes_on():
            sent, count = time.perf_counter(), len(receiver.received)
            await pushed.move(third)
            while len(receiver.received) == count and time.perf_counter() < sent + 60:
                await asyncio.sleep(0.005)
            pushes.append(time.perf_counter() - sent)
            for _ in range(3):
                await asyncio.sleep(0.3)
                await pushed.move(third)

    moves, replies, pushes = list[float](), list[float](), list[float]()
    connection, second, third = (Connection(port, _QUIET) for _ in range(3))
    with Receiver(Http1) as receiver, closing(connection), closing(second), closing(third):
        person = await Person.against("medium", second)
        pushed = await Rally.between(await guests(third, 2), third)
        hook = {"channel": "webhook", "address": receiver.url}
        await third.call("PUT", "/me/push", pushed.tokens[1], hook)
        game = await Rally.between(
            await guests(connection, 2), connection, rules={"turn_seconds": _TURN_SECONDS}
        )
        begin()
        await asyncio.gather(pair(), against_a_bot(person), with_a_webhook())
        await connection.move(game.path, game.tokens[0], {"type": "resign"})
        made = (await connection.call("GET", f"{game.path}/moves?limit=1000", game.tokens[0]))[
            "results"
        ]
    return Quiet(moves, replies, pushes, sum(move["type"] == "timeout" for move in made))


def _beside(service: Service, load: abuses.Load) -> tuple[Quiet, str]:
    fork = multiprocessing.get_context("fork")
    said, go = fork.SimpleQueue(), fork.Event()
    stranger = fork.Process(target=lambda: go.wait() and said.put(asyncio.run(load())), daemon=True)
    stranger.start()
    quiet = asyncio.run(_play_quietly(service.port, go.set, stranger.is_alive))
    assert stranger.exitcode == 0, "the load failed"
    return quiet, said.get()


async def _prepare(service: Service, name: str) -> abuses.Load:
    with closing(Connection(service.port)) as setup:
        return await abuses.ABUSES[name](service, setup)


def measure(report: Report) -> None:
    with running_service(UNO_WEBHOOK_NETWORKS="127.0.0.1") as service:
        _beside(service, lambda: asyncio.sleep(3, ""))
        found = {"None": _beside(service, lambda: asyncio.sleep(2 * abuses.SECONDS, ""))}
        for name in abuses.ABUSES:
            found[name] = _beside(service, asyncio.run(_prepare(service, name)))
    report.table(
        ["Load", "Move p50", "p99", "Timeouts", "Slowest bot", "Slowest push", "The stranger got"],
        [
            [
                name,
                *percentiles(it.moves),
                str(it.timeouts),
                *(f"{max(waits) * 1000:,.0f} ms" for waits in (it.replies, it.pushes)),
                said,
            ]
            for name, (it, said) in found.items()
        ],
    )
    idle, _ = found.pop("None")
    for name, (quiet, _) in found.items():
        report.target(
            f"A quiet move's p99 beside {name[0].lower()}{name[1:]}, to idle",
            quiet.p99 / idle.p99,
            5,
        )
    report.target("Quiet turns that timed out", sum(it.timeouts for it, _ in found.values()), 0)
    served = float(found["Three times capacity"][1].split()[-1])
    report.target("Served at three times capacity, to capacity", served, 0.8, at_least=True)
