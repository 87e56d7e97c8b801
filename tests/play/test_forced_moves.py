"""Setting forced moves over and over costs nobody else anything."""

from itertools import cycle, islice
from random import Random

from games.bots.hard.turn import HARD
from games.engine.view import view_of
from games.play.due import bot_turns
from games.play.forced_moves import MODE_CHANGES
from games.store.snapshots import load
from tests.bots.stories import bot_game, story_of
from tests.support.api import id_of, seat, work


def set_mode(user, game, mode):
    return user.call("POST", f"{game}/forced-moves", {"mode": mode})


def test_only_a_real_change_is_written_and_counted(ada, bob):
    game, other = seat([ada, bob]), seat([ada, bob])
    seq = ada.get(game)["seq"]
    for mode in islice(cycle(["draw", "off"]), MODE_CHANGES.most):
        seq += 1
        assert [set_mode(ada, game, mode).body["seq"] for _ in range(2)] == [seq, seq]

    assert set_mode(ada, game, "draw").refusal == (429, "rate_limited")
    assert set_mode(ada, game, "off").body["seq"] == seq
    assert set_mode(ada, other, "draw").status == set_mode(bob, game, "draw").status == 200
    ada.move(game, "resign")
    assert set_mode(ada, game, "off").refusal == (409, "game_not_active")


def test_a_bot_reads_its_round_or_else_only_the_latest_events(ada, clock, monkeypatch):
    game = seat([ada], ["red-1", "blue-5"], bots=["hard"])
    ada.move(game, "play", "red-1")
    work(game)
    told = ada.events(game)
    start = max(it["seq"] for it in told if it["type"] == "round_started")
    set_mode(ada, game, "draw")
    seen = load(id_of(game))
    assert seen.table.round == 2
    assert bot_turns.story_of_round(seen, 0) == told[start:]

    monkeypatch.setattr(bot_turns, "MOST_EVENTS_READ", 3)
    assert bot_turns.story_of_round(seen, 0) == told[-2:]


def test_the_hard_bot_can_play_on_any_end_of_a_story():
    random = Random(0)
    for seed in range(12):
        for game in bot_game(seed, ["easy"], most_moves=40):
            view, story = view_of(game.state, 0), story_of(game, 0)
            if view.turn == 0:
                move = HARD.take_turn(view, view.me, random, story[random.randrange(len(story)) :])
                assert move._replace(uno=False) in [
                    it._replace(uno=False) for it in view.me.legal_moves
                ]
