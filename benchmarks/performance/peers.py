"""A move beside boardgame.io's. They take turns, so that a busy machine slows both alike."""

import asyncio
from contextlib import closing

from benchmarks.connection import Connection
from benchmarks.performance import floor, planned
from benchmarks.performance.boardgame_io import BoardgameIo, running_boardgame_io
from benchmarks.performance.planned import ENDLESS, PlannedGame
from benchmarks.performance.report import Report, percentiles
from benchmarks.performance.service import Cost, Service, running_service

GAMES, MOVES, STRETCH = 12, 500, 25
_US, _PEER = "uno-game-server", "boardgame.io"


async def _play_watched(port: int, games: list[PlannedGame], waits: list[float]) -> None:
    """The other player is in a long poll for the events and the game, as a client would be."""

    async def advance(connection: Connection, game: PlannedGame) -> None:
        seq = (
            seqs.get(game.path) or (await connection.call("GET", game.path, game.tokens[0]))["seq"]
        )
        with closing(Connection(port)) as other:
            for _ in range(STRETCH):
                path = f"{game.path}/events?after={seq}&wait=30&include=game"
                heard = asyncio.create_task(
                    other.call("GET", path, game.tokens[1 - game.moves[0][0]])
                )
                await asyncio.sleep(0.002)
                seq = (await game.move(connection, waits))["game"]["seq"]
                assert (await heard)["seq"] == seq

    seqs: dict[str, int] = {}
    await planned.for_each(port, games, advance)


async def _race(
    service: Service, peer: BoardgameIo, moves: int, watched: bool
) -> dict[str, list[Cost]]:
    games = await planned.new_games(service.port, GAMES, ENDLESS, moves)
    costs: dict[str, list[Cost]] = {_US: [], _PEER: []}
    with peer.matches(GAMES, listeners=2 if watched else 1) as matches:
        for _ in range(moves // STRETCH):
            costs[_US].append(ours := Cost())
            async with service.metering(ours) as waits:
                if watched:
                    await _play_watched(service.port, games, waits)
                else:
                    await planned.play(service.port, games, STRETCH, waits)
            costs[_PEER].append(theirs := Cost())
            await matches.play(STRETCH, theirs)
    return costs


def _over(costs: list[Cost], first: int = 0, last: int = MOVES) -> Cost:
    return sum(costs[first // STRETCH : last // STRETCH], Cost())


def _row(name: str, costs: list[Cost]) -> list[str]:
    whole = _over(costs)
    return [
        name,
        f"{_over(costs, last=50).cpu_ms():.2f} ms",
        f"{whole.cpu_ms():.2f} ms",
        f"{whole.cpu_ms('PostgreSQL'):.2f} ms",
        f"{len(whole.waits) / whole.seconds:,.0f}",
        *percentiles(whole.waits),
    ]


def measure(report: Report) -> None:
    with running_service() as service, running_boardgame_io(service) as peer:
        # Both get to open their connections, and Node to compile what is hot.
        asyncio.run(_race(service, peer, 100, watched=True))
        alone = asyncio.run(_race(service, peer, MOVES, watched=False))
        watched = asyncio.run(_race(service, peer, MOVES, watched=True))
        sql_alone = asyncio.run(floor.run(service))
    report.table(
        ["A move", "CPU, first 50", "CPU, all 500", "PostgreSQL's", "A second", "p50", "p99"],
        [
            *(_row(name, costs) for name, costs in alone.items()),
            _row("The SQL alone (pgbench)", [sql_alone]),
            *(_row(f"{name}, watched", costs) for name, costs in watched.items()),
        ],
    )
    report.chart(
        "Milliseconds of CPU for a move",
        {
            f"moves {first + 1}-{first + 100}": {
                name: _over(costs, first, first + 100).cpu_ms() for name, costs in alone.items()
            }
            for first in range(0, MOVES, 100)
        },
    )
    for moves, limit in ((MOVES, 0.5), (50, 1.0)):
        ours, theirs = (_over(it, last=moves).cpu_ms() for it in alone.values())
        report.target(f"CPU a move over {moves} moves, to boardgame.io's", ours / theirs, limit)
