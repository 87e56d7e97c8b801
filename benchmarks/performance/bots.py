"""How soon a person hears a bot's reply, on a service that is otherwise idle."""

import asyncio
import time
from contextlib import closing

from benchmarks.connection import Connection
from benchmarks.performance.planned import ENDLESS
from benchmarks.performance.report import Report, percentiles
from benchmarks.performance.service import running_service
from unoserver.reading import Json

SMALL = {"replies": 40}


class Person:
    """Plays a bot as a client would: it moves, and waits for the events."""

    def __init__(self, connection: Connection, token: str, game: Json) -> None:
        self._connection, self.token, self.game = connection, token, game

    @classmethod
    async def against(cls, bot: str, connection: Connection, count: int = 1) -> "Person":
        token = (await connection.call("POST", "/players", ""))["token"]
        # With no time to use it, a missed UNO holds up no bot.
        rules = {**ENDLESS, "uno_window_seconds": 1}
        body = {"seats": count + 1, "bots": [bot] * count, "rules": rules}
        return cls(connection, token, await connection.call("POST", "/games", token, body))

    async def move(self) -> None:
        move = {**self.game["me"]["legal_moves"][0], "uno": True}
        answer = await self._connection.move(f"/games/{self.game['id']}", self.token, move)
        self.game = answer["game"]

    async def hear(self) -> None:
        path = f"/games/{self.game['id']}/events?after={self.game['seq']}&wait=30&include=game"
        self.game = (await self._connection.call("GET", path, self.token))["game"]

    async def await_reply(self, think_seconds: float = 0.1) -> float:
        """Move until the bot has a turn, and say how long after that move it was heard."""
        while True:
            while self.game["turn"] == 1:
                await self.hear()
            await asyncio.sleep(think_seconds)
            sent = time.perf_counter()
            await self.move()
            if self.game["turn"] == 1:
                await self.hear()
                return time.perf_counter() - sent


async def _replies(port: int, bot: str, count: int) -> list[float]:
    with closing(Connection(port)) as connection:
        person = await Person.against(bot, connection)
        return [await person.await_reply() for _ in range(count)]


def measure(report: Report, replies: int = 150) -> None:
    with running_service() as service:
        asyncio.run(_replies(service.port, "hard", replies // 10))
        waits = {it: asyncio.run(_replies(service.port, it, replies)) for it in ("medium", "hard")}
    report.table(
        ["From sending a move to hearing the reply", "p50", "p99"],
        [[f"The {bot} bot", *percentiles(seconds)] for bot, seconds in waits.items()],
    )
