"""Many rounds on many cores. A round depends only on the seed and its own number."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from itertools import islice

from games.bots.own import BotFault, OwnBot
from games.engine.rules import Rules
from games.simulation.rounds import Player, Result, play_round
from games.simulation.tally import Sums, Tally

_ROUNDS_A_JOB = 50
# Jobs are queued a few at a time, so that a huge series takes no more memory than a small one.
_JOBS_A_CORE = 64


class RoundFailed(Exception):
    """A user's own bot went wrong. Rounds are numbered from 1."""

    def __init__(self, number: int, cause: str) -> None:
        super().__init__(number, cause)
        self.number, self.cause = number, cause


def play_series(
    players: Sequence[Player],
    rules: Rules,
    rounds: int,
    seed: int,
    cores: int | None = None,
    on_progress: Callable[[int], None] = lambda done: None,
    first_round: int = 1,
) -> Tally:
    """Play the rounds and add them up, or raise `RoundFailed` for the first that goes wrong."""
    tally = Tally([Sums() for _ in players], hand_points=[Sums() for _ in players])
    cores = cores or _usable_cores()
    has_own = any(isinstance(player.bot, OwnBot) for player in players)
    # A user's bot may be slow enough for even a few rounds to be worth sharing out.
    size = min(_ROUNDS_A_JOB, rounds // (4 * cores) + 1) if has_own else _ROUNDS_A_JOB
    numbers = range(first_round - 1, first_round - 1 + rounds)
    starts = range(0, rounds, size)
    job = partial(_play_rounds, list(players), rules, seed)
    batches = (numbers[start : start + size] for start in starts)
    with closing(_run(job, batches, min(cores, len(starts)), has_own)) as finished:
        for results in finished:
            for result in results:
                _count(tally, result)
            on_progress(tally.turns.count)
    return tally


def _count(tally: Tally, result: Result) -> None:
    tally.turns.add(result.turns)
    tally.points.add(result.points)
    tally.moves += result.moves
    for player, points in enumerate(result.hand_points):
        tally.wins[player].add(player in result.winners)
        tally.hand_points[player].add(points)


def _play_rounds(players: list[Player], rules: Rules, seed: int, numbers: range) -> list[Result]:
    """Play these rounds, in each of which everyone moves one seat. The results are by player."""
    results, seats = [], len(players)
    for number in numbers:
        shift = number % seats
        try:
            result = play_round(players[shift:] + players[:shift], rules, f"{seed}/{number}")
        except BotFault as fault:
            raise RoundFailed(number + 1, str(fault)) from None
        winners = [(seat + shift) % seats for seat in result.winners]
        hand_points = [result.hand_points[player - shift] for player in range(seats)]
        results.append(result._replace(winners=winners, hand_points=hand_points))
    return results


def _run(
    job: Callable[[range], list[Result]], batches: Iterator[range], cores: int, has_own: bool
) -> Generator[list[Result], None, None]:
    if cores <= 1:
        yield from map(job, batches)
        return
    # A user's module may have started threads, as PyTorch does, and those do not survive a fork.
    context = multiprocessing.get_context("spawn" if has_own else None)
    others = set(multiprocessing.active_children())
    # Ctrl-C is for this process alone, which then ends the workers.
    ignore = (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(cores, context, initializer=signal.signal, initargs=ignore)
    try:
        while queued := [pool.submit(job, it) for it in islice(batches, cores * _JOBS_A_CORE)]:
            yield from (future.result() for future in queued)
    except BaseException:
        # A job that has begun may be slow, or never end.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        raise
    finally:
        pool.shutdown()


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
