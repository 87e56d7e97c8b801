"""Games of two people whose moves are worked out beforehand, so that a move is one request."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import closing
from random import Random
from typing import NamedTuple, TypeVar
from uuid import UUID

from benchmarks.connection import Connection
from games.audit.shuffle import SeededChance
from games.bots.easy import BASELINE
from games.bots.roster import move_by
from games.engine import game as engine
from games.engine.moves import Command
from games.engine.view import view_of
from games.store.snapshots import Snapshot, load
from unoserver.reading import Json

T = TypeVar("T")

AT_ONCE = 4
ENDLESS = {"target_score": 5000}


class PlannedGame(NamedTuple):
    path: str
    tokens: list[str]
    # Who makes each of the moves that are left.
    moves: list[tuple[int, Json]]

    async def move(self, connection: Connection, waits: list[float]) -> Json:
        seat, move = self.moves.pop(0)
        sent = time.perf_counter()
        answer: Json = await connection.move(self.path, self.tokens[seat], move)
        waits.append(time.perf_counter() - sent)
        return answer


def plan(snapshot: Snapshot) -> Iterator[tuple[int, Json]]:
    """The seed is read from the database, so the engine here deals as the server will."""
    table, random = snapshot.table, Random(0)
    chance = SeededChance(str(snapshot.id), snapshot.seed)
    while not table.over:
        move = move_by(BASELINE, view_of(table, table.turn), random)
        yield table.turn, move.to_json()
        table = engine.apply(table, Command(move, table.turn, "player", table.at), chance).table


async def new_games(port: int, count: int, rules: Json, most_moves: int) -> list[PlannedGame]:
    """Deal games. With no moves to plan, it asks nothing of the database."""
    games = []
    with closing(Connection(port)) as connection:
        call = connection.call
        for _ in range(count):
            tokens = [(await call("POST", "/players", ""))["token"] for _ in range(2)]
            game = await call("POST", "/games", tokens[0], {"seats": 2, "rules": rules})
            path = f"/games/{game['id']}"
            await call("POST", f"{path}/join", tokens[1], {"invite_code": game["invite_code"]})
            moves = plan(load(UUID(game["id"]))) if most_moves else ()
            games.append(PlannedGame(path, tokens, list(itertools.islice(moves, most_moves))))
    return games


async def for_each(
    port: int, items: Iterable[T], act: Callable[[Connection, T], Awaitable[object]]
) -> None:
    """`AT_ONCE` at a time."""
    left = iter(items)

    async def client() -> None:
        with closing(Connection(port)) as connection:
            for item in left:
                await act(connection, item)

    await asyncio.gather(*(client() for _ in range(AT_ONCE)))


async def play(port: int, games: list[PlannedGame], moves: int, waits: list[float]) -> None:
    async def advance(connection: Connection, game: PlannedGame) -> None:
        for _ in range(min(moves, len(game.moves))):
            await game.move(connection, waits)

    await for_each(port, games, advance)
