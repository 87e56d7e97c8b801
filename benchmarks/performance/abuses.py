"""What one stranger, at one address, can do. Each prepares, and gives the load to keep up."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import closing

import psycopg

from benchmarks.connection import Connection
from benchmarks.performance import copies, meters, planned
from benchmarks.performance.rally import Rally, guests
from benchmarks.performance.service import Service
from tests.support.receivers import Http1, Receiver

STRANGER = "192.0.2.66"
# It says what the stranger got.
Load = Callable[[], Awaitable[str]]


async def _repeat(
    port: int, clients: int, seconds: int, ask: Callable[[Connection, int], Awaitable[int]]
) -> Counter[int]:
    """Have each client ask again as soon as it is answered, and count the statuses."""

    async def client(number: int) -> None:
        with closing(Connection(port, STRANGER)) as connection:
            while time.monotonic() < until:
                statuses[await ask(connection, number)] += 1

    statuses, until = Counter[int](), time.monotonic() + seconds
    await asyncio.gather(*map(client, range(clients)))
    return statuses


def _counted(statuses: Counter[int]) -> str:
    return ", ".join(f"{count:,} of {status}" for status, count in sorted(statuses.items()))


async def sign_ins(service: Service, setup: Connection, seconds: int) -> Load:
    accounts = [
        {"username": f"member {number}", "password": "a long password"} for number in range(4)
    ]
    for account in accounts:
        await setup.call("POST", "/players", "", account)

    async def ask(connection: Connection, number: int) -> int:
        return (await connection.send("POST", "/tokens", "", accounts[number % 4])).status

    async def load() -> str:
        return _counted(await _repeat(service.port, 30, seconds, ask))

    return load


async def long_game(service: Service, setup: Connection, seconds: int) -> Load:
    (game,) = await planned.new_games(service.port, 1, planned.ENDLESS, 5000)
    last = game.moves[-2]
    while len(game.moves) > 2:
        await planned.play(service.port, [game], min(1000, len(game.moves) - 2), [])
        service.cursor.execute("TRUNCATE players_allowance")
    repeat = ("POST", f"{game.path}/moves", game.tokens[last[0]], last[1], "Idempotency-Key: old")
    await setup.call(*repeat)
    seq = (await setup.move(game.path, game.tokens[0], {"type": "resign"}))["game"]["seq"]
    paths = [f"{game.path}/transcript", f"{game.path}/record", "/me/records", "/me/export"]

    async def ask(connection: Connection, number: int) -> int:
        if number < 4:
            return (await connection.send(*repeat)).status
        path = (
            paths[number % 4] if number < 12 else f"{game.path}/replay?seq={random.randrange(seq)}"
        )
        return (await connection.send("GET", path, game.tokens[number % 2])).status

    async def load() -> str:
        asking, sizes = asyncio.create_task(_repeat(service.port, 16, seconds, ask)), []
        while not asking.done():
            sizes.append(meters.megabytes(service.roles["web"]))
            await asyncio.sleep(1)
        return f"{_counted(asking.result())}; `web` grew {max(sizes) - sizes[0]:.0f} MB"

    return load


async def locked_game(service: Service, setup: Connection, seconds: int) -> Load:
    game = await Rally.between(await guests(setup, 2), setup)

    async def ask(connection: Connection, number: int) -> int:
        return (await game.try_move(connection)).status

    async def load() -> str:
        with psycopg.connect(service.server.database_url) as holder:
            holder.execute("SELECT FROM games_game WHERE id = %s FOR UPDATE", [game.path[7:]])
            return _counted(await _repeat(service.port, 16, seconds, ask))

    return load


async def abandoned_games(service: Service, setup: Connection, seconds: int) -> Load:
    (token,) = await guests(setup, 1)
    crowd = {"seats": 10, "bots": ["hard"] * 9, "rules": {"turn_seconds": 1}}

    async def load() -> str:
        with closing(Connection(service.port, STRANGER)) as connection:
            for _ in range(60):
                await connection.call("POST", "/games", token, crowd)
            await asyncio.sleep(seconds)
            await connection.call("DELETE", "/me", token)
        return "60 games"

    return load


async def slow_webhooks(service: Service, setup: Connection, seconds: int) -> Load:
    games = [await Rally.between(await guests(setup, 2), setup) for _ in range(10)]

    async def load() -> str:
        with Receiver(Http1) as receiver, closing(Connection(service.port, STRANGER)) as connection:
            receiver.reply = lambda request: time.sleep(3600)
            for token in (token for game in games for token in game.tokens):
                await connection.call(
                    "PUT", "/me/push", token, {"channel": "webhook", "address": receiver.url}
                )
            for number in range(seconds * 20):
                await games[number % 10].move(connection)
                await asyncio.sleep(0.05)
            for token in (token for game in games for token in game.tokens):
                await connection.call("DELETE", "/me/push", token)
            return f"{len(receiver.received)} pushes left hanging"

    return load


async def half_bodies(service: Service, setup: Connection, seconds: int) -> Load:
    async def hold(number: int) -> int:
        await asyncio.sleep(number / 500)
        reader, writer = await asyncio.open_connection("127.0.0.1", service.port)
        with closing(writer):
            writer.write(
                b"POST /api/v1/players HTTP/1.1\r\nHost: uno\r\nContent-Length: 9\r\n\r\n{"
            )
            return int((await asyncio.wait_for(reader.read(), 30)).split()[1])

    async def load() -> str:
        return f"{_counted(Counter(await asyncio.gather(*map(hold, range(2000)))))}, and closed"

    return load


async def timers(service: Service, setup: Connection, seconds: int) -> Load:
    await copies.make(service, 10_000, {"turn_seconds": 24 * 3600}, moves=0)
    # The reminders count as sent, so that all that falls due is the timeout.
    service.cursor.execute(
        """
        UPDATE games_game SET due_at = now() + interval '1 s',
            reminded_turn = (state->'turns_begun')::int,
            state = jsonb_set(state,
                '{turn_deadline}', to_jsonb((extract(epoch from now()) * 1000)::bigint))
        WHERE rules->>'turn_seconds' = '86400'
        """
    )

    async def load() -> str:
        await asyncio.sleep(seconds)
        with psycopg.connect(service.server.database_url) as database:
            ((fired,),) = database.execute(
                "SELECT count(*) FROM games_game WHERE rules->>'turn_seconds' = '86400' "
                "AND state->'seats' @> '[{\"timeouts\": 1}]'"
            )
        return f"{fired:,} fired in {seconds} s"

    return load


ABUSES = {
    "30 sign-ins at once": sign_ins,
    "Replays, downloads and repeats of 5,000 moves": long_game,
    "A locked game, retried 16 times at once": locked_game,
    "60 games of nine `hard` bots": abandoned_games,
    "20 webhooks that hang": slow_webhooks,
    "Half a body on 2,000 connections": half_bodies,
    # Last, since they go on for longer than they are watched.
    "10,000 timers at once": timers,
}
