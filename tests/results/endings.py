"""Each way in which a game of three can finish, and the result that it must have."""

import json
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pytest

from games.moderation import measures
from games.store.models import Game, Hand
from tests.support.api import id_of, seat, work

PILE = " ".join(f"{color}-{rank}" for color in ("blue", "green") for rank in "456894568")
TURN = 60


class Ending(NamedTuple):
    play: Callable
    reason: str
    places: list[int]
    outcomes: str
    # As the first seat sees it.
    headline: str


def table(users, scores=None, bots=(), state=None, draw=PILE, top="red-7", **rules):
    """A game that counts, with chosen cards: seat 0 is in turn, and holds the lowest."""
    rules = {"max_rounds": 1, "turn_seconds": TURN, **rules}
    body = {"bots": list(bots), "rules": rules, "position": {"scores": scores}}
    game = seat(users, ["red-1", "red-3", "red-2"], top, draw, **body)
    stored = Game.objects.filter(pk=id_of(game))
    stored.update(rated=not bots, state={**stored.get().state, "practice": False, **(state or {})})
    return game


def wait(game, clock, seconds=TURN):
    clock.advance(seconds=seconds)
    work(game)


def going_out(users, clock):
    users[0].move(game := table(users), "play", "red-1")
    return game


def resigning_while_ahead(users, clock):
    users[0].move(game := table(users, [300, 20, 15], max_rounds=None, target_score=301), "resign")
    users[1].move(game, "resign")
    return game


def the_lowest_total(users, clock):
    game = table(users, [50, 99, 10], scoring="lowest", max_rounds=None, target_score=100)
    users[0].move(game, "play", "red-1")
    return game


def a_stalemate(users, clock):
    game = table(users, [0, 0, 5], state={"winless_rounds": 2}, draw="", max_rounds=None)
    for user in users:
        user.move(game, "draw")
    return game


def the_time_limit(users, clock):
    wait(game := table(users, time_limit_seconds=10), clock, 10)
    return game


def leaving_it_to_the_bots(users, clock):
    users[0].move(game := table(users[:1], [300, 20, 15], ["easy", "easy"]), "resign")
    return game


def everyone_staying_away(users, clock):
    game = table(users, absence="wait")
    for _ in range(9):
        wait(game, clock)
    return game


def a_moderator(users, clock):
    game = table(users, [0, 9, 0])
    measures.end_game("mo", Game(id=id_of(game)), "Called off.")
    return game


def a_stand_in_going_out(users, clock):
    game = table(users)
    for _ in range(3):
        wait(game, clock)
        for user in users[1:]:
            user.move(game, "draw")
    for number, card in enumerate(["red-1", "red-3", "red-2"]):
        Hand.objects.filter(game=id_of(game), seat=number).update(cards=[card])
    work(game)
    return game


ENDINGS = [
    Ending(going_out, "max_rounds", [1, 3, 2], "won lost lost", "You won!"),
    Ending(resigning_while_ahead, "last_player", [2, 2, 1], "resigned resigned won", "cy won"),
    Ending(
        the_lowest_total,
        "target_score",
        [2, 3, 1],
        "lost lost won",
        "cy won",
    ),
    Ending(a_stalemate, "stalemate", [2, 3, 1], "lost lost won", "cy won"),
    Ending(the_time_limit, "time_limit", [1, 3, 2], "won lost lost", "You won!"),
    Ending(leaving_it_to_the_bots, "only_bots", [3, 1, 2], "resigned won lost", "Easy bot 1 won"),
    Ending(everyone_staying_away, "abandoned", [1, 1, 1], "undecided " * 3, "Nobody won"),
    Ending(a_moderator, "stopped", [2, 1, 2], "undecided " * 3, "Nobody won"),
    Ending(
        a_stand_in_going_out,
        "max_rounds",
        [3, 2, 1],
        "lost undecided undecided",
        "A bot finished for you",
    ),
]


def result_screen(games):
    """Ask the browser's own code what it shows of each Game."""
    if not shutil.which("node"):
        pytest.skip("needs node")
    command = ["node", Path(__file__).with_name("result-screen.mjs")]
    return json.loads(subprocess.check_output(command, input=json.dumps(games).encode()))
