"""Which queue each piece of due work goes to."""

from collections import defaultdict

import pytest

from games.play.due import sweep, urgency
from games.play.due.tasks import BOTS_TASK, REPLY_TASK, TIMERS_TASK
from tests.support.api import id_of, run_task, seat
from unoserver import callers
from unoserver.celery import app
from unoserver.tasks import Task

BOT_GAME = {
    "hands": ["red-1 red-2 red-3", "red-4 blue-5 blue-6"],
    "bots": ["easy"],
    "draw": "green-9",
}


@pytest.fixture
def sent(monkeypatch):
    """Each task that is queued, as its queue, its name and its arguments."""
    tasks = []
    monkeypatch.setattr(Task, "nudge", Task.send)
    monkeypatch.setattr(
        app, "send_task", lambda name, given, queue, **_: tasks.append((queue, name, *given))
    )
    monkeypatch.setattr(callers, "monotonic", lambda: 0)
    monkeypatch.setattr(urgency, "_recent", defaultdict(callers.RecentUse))
    return tasks


def with_a_bot_to_reply(user):
    game = seat([user], **BOT_GAME)
    user.move(game, "play", "red-1")
    return game


def test_the_sweep_queues_replies_then_timers_then_bots_that_nobody_waits_for(
    ada, bob, clock, sent, monkeypatch
):
    abandoned, timer = seat([ada], **BOT_GAME), seat([ada, bob])
    clock.advance(days=3)
    run_task(TIMERS_TASK, str(id_of(abandoned)))
    assert ada.get(abandoned)["turn"] == 1, "no bot thinks in the timers' queue"
    assert [task[0] for task in sent] == ["bots"]
    reply = with_a_bot_to_reply(bob)
    sent.clear()

    sweep.sweep()

    games = [str(id_of(game)) for game in (reply, timer, abandoned)]
    assert [(it[0], it[2]) for it in sent] == list(
        zip(["people", "games", "bots"], games, strict=True)
    )
    for queue, name, *arguments in sent[:]:
        run_task(Task(name, queue), *arguments)
    assert [bob.get(reply)["turn"], ada.get(abandoned)["turn"]] == [0, 0]


def test_one_player_gets_only_a_share_of_the_urgent_replies(ada, bob, clock, sent, monkeypatch):
    monkeypatch.setattr(urgency, "_URGENT_MOVES", 5)
    games = [(user, with_a_bot_to_reply(user)) for user in [ada] * 8 + [bob]]
    for _, game in games:
        run_task(REPLY_TASK, str(id_of(game)))
    assert [user.get(game)["turn"] for user, game in games] == [0] * 5 + [1] * 3 + [0]
    assert [task[0] for task in sent] == ["bots"] * 3


def test_a_crowd_at_large_tables_takes_no_share_from_a_small_one(nobody, clock, sent, monkeypatch):
    monkeypatch.setattr(urgency, "_URGENT_MOVES", 12)
    hands = ["red-1 red-2 red-3", *(f"blue-{n} green-{n}" for n in range(2, 7))]
    for guest in [nobody.sign_up() for _ in range(6)]:
        guest.move(game := seat([guest], hands, bots=["easy"] * 5), "play", "red-1")
        sent.clear()
        run_task(REPLY_TASK, str(id_of(game)))
    assert (guest.get(game)["turn"], [task[0] for task in sent]) == (1, ["bots"])

    stranger = nobody.sign_up()
    for game in [with_a_bot_to_reply(stranger) for _ in range(8)]:
        run_task(REPLY_TASK, str(id_of(game)))
        assert stranger.get(game)["turn"] == 0


def test_a_task_for_bots_is_void_once_the_game_has_moved_on(ada, clock, sent):
    game = with_a_bot_to_reply(ada)
    seq = ada.get(game)["seq"]
    run_task(BOTS_TASK, str(id_of(game)), str(seq - 1))
    assert ada.get(game)["seq"] == seq
    run_task(BOTS_TASK, str(id_of(game)), str(seq))
    assert ada.get(game)["seq"] > seq
