from random import Random

import pytest

from games.bots.bot import Bot
from games.bots.roster import BOTS, choose_move
from games.engine.moves import Move
from games.engine.view import view_of
from tests.bots.stories import bot_game, story_of
from tests.support.random_games import random_game
from tests.support.table import position


def test_only_hard_needs_the_story_and_no_game_can_ask_for_baseline():
    remembers = {name: bot.remembers for name, bot in BOTS.items()}
    assert remembers == {"easy": False, "medium": False, "hard": True}


@pytest.mark.thorough
@pytest.mark.parametrize("bot", BOTS)
def test_bots_finish_rounds_of_any_rules_without_the_fallback(bot, caplog):
    for seed in range(12):
        *_, game = bot_game(seed, [bot], most_moves=5000)
        assert game.state.status == "finished"
    assert not caplog.records


@pytest.mark.thorough
def test_bots_can_take_over_after_timeouts_jump_ins_and_resignations(caplog):
    for seed in range(30):
        for game in random_game(seed, most_moves=90):
            if not game.state.over:
                seat = game.state.turn
                view = view_of(game.state, seat, for_bot=True)
                for bot in BOTS:
                    choose_move(bot, view, Random(0), story_of(game, seat))
                choose_move("hard", view, Random(0))
    assert not caplog.records


def crashes(view, me, random, story):
    raise KeyError(me.hand[0])


@pytest.mark.parametrize(
    ("take_turn", "cause"),
    [
        (crashes, "KeyError"),
        (lambda *seen: Move("play", "blue-2"), "IllegalMove"),
        (lambda *seen: Move("draw", uno=True), "IllegalMove"),
        (lambda *seen: None, "AttributeError"),
    ],
)
def test_a_failing_bot_makes_a_simple_move_and_logs_no_card(take_turn, cause, monkeypatch, caplog):
    monkeypatch.setitem(BOTS, "hard", Bot(take_turn, catches=True))
    view = view_of(position(["red-1 blue-2", "blue-1"]).state, 0)
    assert choose_move("hard", view, Random(0)) == Move("play", "red-1", uno=True)
    assert cause in caplog.text and "red-1" not in caplog.text


def test_the_simple_move_alone_finishes_rounds_of_any_rules(monkeypatch):
    monkeypatch.setitem(BOTS, "hard", Bot(crashes, catches=False))
    for seed in range(10):
        *_, game = bot_game(seed, ["hard"], most_moves=5000)
        assert game.state.status == "finished"
