"""A quiet pair of players, a player of a bot and one with a webhook, who play beside a load.

They have a process of their own, so that making the load does not hold up the clients being timed.
"""

import asyncio
import multiprocessing
import statistics
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass, field
from multiprocessing.connection import Connection as Pipe
from typing import TypeVar

import uvloop

from benchmarks.connection import Connection
from benchmarks.performance.bots import Person
from benchmarks.performance.rally import Rally, guests
from benchmarks.performance.service import Service
from tests.support.receivers import Http1, Receiver

T = TypeVar("T")

# Give it to the server, so that it may call the webhook.
SETTINGS = {"UNO_WEBHOOK_NETWORKS": "127.0.0.1"}
_ADDRESS = "198.51.100.7"
_TURN_SECONDS = 4


@dataclass
class Quiet:
    """How long they waited. It adds up over stretches."""

    moves: list[float] = field(default_factory=list)
    replies: list[float] = field(default_factory=list)
    pushes: list[float] = field(default_factory=list)
    timeouts: int = 0

    def __add__(self, other: "Quiet") -> "Quiet":
        return Quiet(*(mine + getattr(other, name) for name, mine in vars(self).items()))

    @property
    def p99(self) -> float:
        return statistics.quantiles(self.moves, n=100, method="inclusive")[98]


async def _play(port: int, pipe: Pipe) -> None:
    """Say when they are ready, play until told to stop, and then send what they found."""

    async def pair() -> None:
        while not pipe.poll():
            found.moves.append(await game.move(connection))
            await asyncio.sleep(0.04)

    async def against_a_bot(person: Person) -> None:
        while not pipe.poll():
            found.replies.append(await person.await_reply(think_seconds=0.5))

    async def with_a_webhook() -> None:
        while not pipe.poll():
            sent, count = time.perf_counter(), len(receiver.received)
            await pushed.move(third)
            while len(receiver.received) == count and time.perf_counter() < sent + 60:
                await asyncio.sleep(0.005)
            found.pushes.append(time.perf_counter() - sent)
            for _ in range(3):
                if not pipe.poll():
                    await asyncio.sleep(0.3)
                    await pushed.move(third)

    found = Quiet()
    connection, second, third = (Connection(port, _ADDRESS) for _ in range(3))
    with Receiver(Http1) as receiver, closing(connection), closing(second), closing(third):
        person = await Person.against("medium", second)
        pushed = await Rally.between(await guests(third, 2), third)
        hook = {"channel": "webhook", "address": receiver.url}
        await third.call("PUT", "/me/push", pushed.tokens[1], hook)
        game = await Rally.between(
            await guests(connection, 2), connection, rules={"turn_seconds": _TURN_SECONDS}
        )
        pipe.send("ready")
        others = asyncio.gather(against_a_bot(person), with_a_webhook())
        await pair()
        await connection.move(game.path, game.tokens[0], {"type": "resign"})
        await others
        # Or a push to a receiver that has gone would be tried again during a later stretch.
        await third.call("DELETE", "/me/push", pushed.tokens[1])
        made = await connection.call("GET", f"{game.path}/moves?limit=1000", game.tokens[0])
        found.timeouts = sum(move["type"] == "timeout" for move in made["results"])
        pipe.send(found)


def beside(service: Service, load: Callable[[], Awaitable[T]]) -> tuple[Quiet, T]:
    """Have them play for as long as the load lasts, and give what it gives too."""
    service.cursor.execute("TRUNCATE players_allowance")
    fork = multiprocessing.get_context("fork")
    ours, theirs = fork.Pipe()
    fork.Process(target=lambda: asyncio.run(_play(service.port, theirs)), daemon=True).start()
    theirs.close()
    ours.recv()
    result = uvloop.run(load())
    ours.send("stop")
    return ours.recv(), result


def alone(service: Service, seconds: float) -> Quiet:
    return beside(service, lambda: asyncio.sleep(seconds))[0]
