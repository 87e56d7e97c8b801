"""A move beside boardgame.io's. They take turns, so that a busy machine slows both alike."""

import asyncio
from contextlib import ExitStack, closing
from functools import partial
from statistics import median

from benchmarks.connection import Connection
from benchmarks.performance import floor, planned, sides
from benchmarks.performance.boardgame_io import BoardgameIo, running_boardgame_io
from benchmarks.performance.planned import ENDLESS, PlannedGame
from benchmarks.performance.report import Report, percentiles
from benchmarks.performance.service import Cost, Service, running_service

MOVES, STRETCH = 500, 25
SMALL = {"runs": 1, "games": 4}
_US, _PEER, _CONTROL = "uno-game-server", "boardgame.io", "uno-game-server again"
_TARGETS = {
    ("watched", 50): 1,
    ("watched", 500): 0.6,
    ("unwatched", 50): 1,
    ("unwatched", 500): 0.5,
}


async def _listen(port: int, game: PlannedGame, open_ones: ExitStack) -> list[Connection]:
    """Give each seat a stream of the events and the game, as each has a socket at the peer."""
    streams = [open_ones.enter_context(closing(Connection(port))) for _ in game.tokens]
    for stream, token in zip(streams, game.tokens, strict=True):
        seq = (await stream.call("GET", game.path, token))["seq"]
        await stream.open_stream(f"{game.path}/stream?after={seq}&include=game", token)
    return streams


async def _race(
    services: dict[str, Service], peer: BoardgameIo, count: int, moves: int, watched: bool
) -> dict[str, list[Cost]]:
    async def advance(connection: Connection, game: PlannedGame) -> None:
        for _ in range(STRETCH):
            seq = (await game.move(connection, waits))["game"]["seq"]
            for stream in streams.get(game.path, ()):
                assert await stream.hear() == seq

    costs: dict[str, list[Cost]] = {_US: [], _PEER: [], _CONTROL: []}
    games, streams = {}, {}
    with peer.matches(count, listeners=2 if watched else 1) as matches, ExitStack() as open_ones:
        for name, service in services.items():
            service.open_in_django()
            games[name] = await planned.new_games(service.port, count, ENDLESS, moves)
            for game in games[name] if watched else ():
                streams[game.path] = await _listen(service.port, game, open_ones)
        for name, so_far in sides.in_turns(costs, moves // STRETCH):
            so_far.append(cost := Cost())
            if name == _PEER:
                await matches.play(STRETCH, cost)
            else:
                async with services[name].metering(cost) as waits:
                    await planned.for_each(services[name].port, games[name], advance)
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


def _ratio(race: dict[str, list[Cost]], moves: int, to: str = _PEER) -> float:
    return _over(race[_US], last=moves).cpu_ms() / _over(race[to], last=moves).cpu_ms()


def measure(report: Report, runs: int = 3, games: int = 12) -> None:
    races: dict[str, list[dict[str, list[Cost]]]] = {"watched": [], "unwatched": []}
    with (
        running_service() as control,
        running_service() as service,
        running_boardgame_io(service) as peer,
    ):
        race = partial(_race, {_CONTROL: control, _US: service}, peer, games)
        # Each gets to open its connections, and Node to compile what is hot.
        asyncio.run(race(100, watched=True))
        for _ in range(runs):
            for kind, done in races.items():
                done.append(asyncio.run(race(MOVES, watched=kind == "watched")))
        sql_alone = asyncio.run(floor.run(service))
    middle = {
        kind: sorted(done, key=lambda it: _ratio(it, MOVES))[runs // 2]
        for kind, done in races.items()
    }
    report.table(
        ["A move", "CPU, first 50", "CPU, all 500", "PostgreSQL's", "A second", "p50", "p99"],
        [
            *(
                _row(f"{name}, {kind}", costs)
                for kind in races
                for name, costs in middle[kind].items()
            ),
            _row("The SQL alone (pgbench)", [sql_alone]),
        ],
    )
    report.chart(
        "Milliseconds of CPU for a watched move",
        {
            f"moves {first + 1}-{first + 100}": {
                name: _over(costs, first, first + 100).cpu_ms()
                for name, costs in middle["watched"].items()
                if name != _CONTROL
            }
            for first in range(0, MOVES, 100)
        },
    )
    for (kind, moves), limit in _TARGETS.items():
        ratios = sorted(_ratio(race, moves) for race in races[kind])
        what = f"CPU a move over {moves} moves, {kind}, to boardgame.io's"
        what += f" ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        same = median(_ratio(race, moves, _CONTROL) for race in races[kind])
        report.target(what, median(ratios), limit, control=same)
