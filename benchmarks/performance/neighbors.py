"""What one player notices of another's large account, crowd of bots or tireless requests."""

import asyncio
import itertools
import multiprocessing
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import closing
from functools import partial
from statistics import median
from typing import Any, NamedTuple

from benchmarks.connection import Answer, Connection
from benchmarks.performance import planned
from benchmarks.performance.bots import Person
from benchmarks.performance.rally import Rally
from benchmarks.performance.report import Report, percentiles
from benchmarks.performance.service import Service, running_service
from games.store.lists import MOST_OPEN_GAMES
from players.limits import CHANGES

SMALL = {"seconds": 12}
_GUESTS, _NOTICES, _ENDINGS = 100, 100_000, 60
_ADD_NOTICES = f"""
    INSERT INTO games_notice (player_id, type, seq, turn, round, created_at, read)
    SELECT %s, 'your_turn', 0, 0, 0, now(), false FROM generate_series(1, {_NOTICES})
"""

# It does something once, and says how long that took.
_Probe = Callable[[], Awaitable[float]]


class _Waits(NamedTuple):
    idle: list[float]
    control: list[float]
    beside: list[float]


async def _repeat(probe: _Probe, goes_on: Callable[[], object], most: int = 1000) -> list[float]:
    waits: list[float] = []
    while goes_on() and len(waits) < most:
        await asyncio.sleep(0.1)
        waits.append(await probe())
    return waits


async def _idle(probe: _Probe, count: int) -> tuple[list[float], list[float]]:
    waits = await _repeat(probe, lambda: True, 2 * count)
    return waits[::2], waits[1::2]


async def _beside(probe: _Probe, load: Callable[[], Coroutine[Any, Any, None]]) -> _Waits:
    """Probe when idle, and then while the load runs in a process of its own."""
    idle = await _idle(probe, 15)
    loading = multiprocessing.get_context("fork").Process(target=lambda: asyncio.run(load()))
    loading.start()
    waits = await _repeat(probe, loading.is_alive)
    assert loading.exitcode == 0, "the load failed"
    return _Waits(*idle, waits)


async def _at_the_allowed_rate(seconds: float, ask: Callable[[int], Awaitable[Answer]]) -> None:
    statuses, began = Counter[int](), time.monotonic()
    while (elapsed := time.monotonic() - began) < seconds:
        await asyncio.sleep(statuses.total() * CHANGES.seconds / CHANGES.most - elapsed)
        statuses[(await ask(statuses.total())).status] += 1
    assert statuses[200] and statuses.keys() <= {200, 429}, statuses


async def _switch_forced_moves(port: int, seconds: float) -> None:
    async def guest() -> None:
        def switch(number: int) -> Awaitable[Answer]:
            path, mode = f"/games/{person.game['id']}/forced-moves", ("draw", "off")[number % 2]
            return connection.send("POST", path, person.token, {"mode": mode})

        with closing(Connection(port)) as connection:
            person = await Person.against("hard", connection)
            await _at_the_allowed_rate(seconds, switch)

    await asyncio.gather(*(guest() for _ in range(4)))


async def _end_vacations(port: int, token: str, seconds: float) -> None:
    with closing(Connection(port)) as connection:
        await _at_the_allowed_rate(
            seconds, lambda _: connection.send("DELETE", "/me/vacation", token)
        )


class _Persistent(Connection):
    async def send(self, *request: Any, **options: Any) -> Answer:
        """Ask again while the server is too busy."""
        while (answer := await super().send(*request, **options)).status == 503:
            await asyncio.sleep(0.2)
        return answer


async def _crowd(port: int, seconds: float) -> None:
    """Have each guest start a game of nine bots, and move as soon as it is their turn."""

    async def guest(number: int) -> None:
        await asyncio.sleep(number / 50)
        with closing(_Persistent(port)) as connection:
            person = await Person.against("hard", connection, count=9)
            while True:
                await (person.move() if person.game["turn"] == 0 else person.hear())

    guests = [asyncio.create_task(guest(number)) for number in range(_GUESTS)]
    failed, _ = await asyncio.wait(guests, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
    for it in failed:
        it.result()


async def _beside_bots(service: Service, seconds: float) -> dict[str, _Waits]:
    switching = partial(_switch_forced_moves, service.port, seconds / 3)
    crowd = partial(_crowd, service.port, seconds)
    with closing(Connection(service.port)) as connection:
        reply = (await Person.against("hard", connection)).await_reply
        return {
            "A bot's reply, while four others switch forced moves": await _beside(reply, switching),
            f"A bot's reply, beside {_GUESTS} games of nine bots": await _beside(reply, crowd),
        }


async def _deal_rated(port: int, host: str, guests: list[str]) -> list[tuple[str, str]]:
    """Deal a game between the host and each guest, and give its path with the guest's token."""

    async def deal(connection: Connection, guest: str) -> None:
        body = {"seats": 2, "rated": True, "rules": {"vacations": True}}
        game = await connection.call("POST", "/games", host, body)
        path, code = f"/games/{game['id']}", {"invite_code": game["invite_code"]}
        assert (await connection.call("POST", f"{path}/join", guest, code))["rated"]
        games.append((path, guest))

    games: list[tuple[str, str]] = []
    await planned.for_each(port, guests, deal)
    return games


async def _beside_a_large_account(
    report: Report, service: Service, seconds: float
) -> dict[str, _Waits]:
    async def member(name: str) -> str:
        account = {"username": f"member {name}", "password": "plum tree lantern"}
        return str((await connection.call("POST", "/players", "", account))["token"])

    async def resign(games: list[tuple[str, str]]) -> int:
        path, token = games.pop()
        key = f"Idempotency-Key: {path[-36:]}"
        return (await connection.send("POST", f"{path}/moves", token, {"type": "resign"}, key))[0]

    async def end_a_game() -> float:
        sent = time.perf_counter()
        assert await resign(strangers_games) == 201
        return time.perf_counter() - sent

    async def end_one_of_each() -> float:
        # It is a 409 once the deletion has resigned that game.
        opponents_got.append(await resign(owners_games))
        return await end_a_game()

    def is_deleting() -> object:
        return service.value("SELECT count(*) FROM players_deletion")

    with closing(Connection(port := service.port)) as connection:
        # Five opponents, since one player may join only 120 games in ten minutes.
        owner, stranger, rival, *opponents = [await member(name) for name in "abcdefgh"]
        each = itertools.islice(itertools.cycle(opponents), MOST_OPEN_GAMES - 1)
        owners_games, opponents_got = await _deal_rated(port, owner, list(each)), list[int]()
        strangers_games = await _deal_rated(port, stranger, [rival] * _ENDINGS)
        shared = await Rally.between([owner, opponents[0]], connection, rules={"vacations": True})
        service.cursor.execute(_ADD_NOTICES, [(await connection.call("GET", "/me", owner))["id"]])
        service.cursor.execute("TRUNCATE players_allowance")
        service.cursor.execute("VACUUM ANALYZE")

        ending = partial(_end_vacations, port, owner, seconds / 3)
        moves = await _beside(partial(shared.move, connection), ending)
        idle, began = await _idle(end_a_game, 10), time.perf_counter()
        await connection.call("DELETE", "/me", owner)
        answered = time.perf_counter() - began
        ends = _Waits(*idle, await _repeat(end_one_of_each, is_deleting, len(strangers_games)))
        while is_deleting():
            await asyncio.sleep(0.1)
    large = f"{MOST_OPEN_GAMES} running games and {_NOTICES:,} notices"
    report.table(
        ["Deleting an account", "Answered in", "Finished in"],
        [[large, f"{answered * 1000:.0f} ms", f"{time.perf_counter() - began:.0f} s"]],
    )
    failed = sum(status not in (201, 409) for status in opponents_got)
    report.target("Opponents' moves that failed during the deletion", failed, 0)
    return {
        "A move, while one of its players loops `DELETE /me/vacation`": moves,
        "The end of strangers' rated game, while that account is deleted": ends,
    }


def measure(report: Report, seconds: float = 30) -> None:
    with running_service() as service:
        found = asyncio.run(_beside_a_large_account(report, service, seconds))
        # Last, since the crowd's bots play on.
        found |= asyncio.run(_beside_bots(service, seconds))
    report.table(
        ["The wait for", "Idle, p50", "p99", "Beside it, p50", "p99"],
        [[what, *percentiles(it.idle), *percentiles(it.beside)] for what, it in found.items()],
    )
    for what, waits in found.items():
        usual, again, beside = map(median, waits)
        report.target(f"{what}, to idle", beside / usual, 5, control=again / usual)
