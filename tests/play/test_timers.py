from datetime import timedelta
from random import Random
from uuid import UUID

import pytest

from games.play.due import bot_turns
from games.play.due import sweep as sweeping
from games.store.models import Game
from tests.support.api import counts, id_of, run_task, seat, work
from tests.support.clock import START
from tests.support.stored_games import play_at_random
from unoserver.tasks import Task

PILE = "yellow-2 yellow-3 yellow-4 yellow-5 yellow-6 yellow-8"
BOT_GAME = {"hands": ["red-1 red-2 red-3", "red-4 blue-5 blue-6"], "bots": ["easy"], "draw": PILE}


@pytest.fixture
def queued(monkeypatch):
    ids = []

    def queue_task(task, *arguments):
        ids.extend(UUID(it) for it in arguments if not it.isdigit())

    monkeypatch.setattr(Task, "send", queue_task)
    return ids


def due_in(game):
    due_at = Game.objects.get(pk=id_of(game)).due_at
    return due_at and due_at - START


def test_a_bot_moves_in_a_task_and_never_in_the_request(
    ada, clock, monkeypatch, django_capture_on_commit_callbacks
):
    game, nudged = seat([ada], **BOT_GAME), []
    monkeypatch.setattr(Task, "nudge", lambda task, game_id: nudged.append(UUID(game_id)))
    with django_capture_on_commit_callbacks(execute=True):
        assert ada.move(game, "play", "red-1")["game"]["turn"] == 1
        assert nudged == []
    assert (nudged, ada.get(game)["turn"]) == ([id_of(game)], 1)

    work(game)

    assert (ada.get(game)["top_card"], ada.events(game)[-1]["by"]) == ("red-4", "bot")


def test_an_early_or_repeated_task_does_nothing(ada, bob, clock):
    game = seat([ada, bob], ["red-1", "blue-1"], draw=PILE, rules={"turn_seconds": 60})
    clock.advance(seconds=59.999)
    work(game)
    assert counts(ada.get(game)) == [1, 1]
    clock.advance(milliseconds=1)
    for _ in range(3):
        work(game)
    assert counts(ada.get(game)) == [2, 1]
    assert [move["by"] for move in ada.get(f"{game}/moves")["results"]] == ["timer"]


def test_a_task_that_is_days_late_costs_one_turn_not_many(ada, bob, clock):
    game = seat([ada, bob], ["red-1", "blue-1"], draw=PILE, rules={"turn_seconds": 60})
    clock.advance(days=9)
    work(game)
    assert (counts(ada.get(game)), due_in(game)) == ([2, 1], timedelta(days=9, seconds=48))


def test_a_task_for_no_game_or_an_ended_one_does_nothing(ada, bob, clock):
    game = seat([ada, bob])
    ended = ada.move(game, "resign")["game"]
    clock.advance(days=9)
    work(game)
    work("/games/" + "0" * 32)
    assert (ada.get(game), due_in(game)) == (ended, None)


def test_a_bots_move_is_dropped_if_the_game_changed_while_it_thought(ada, clock, monkeypatch):
    game = seat([ada], **BOT_GAME)
    ada.move(game, "play", "red-1")
    think = bot_turns.choose_move

    def think_slowly(*arguments):
        ada.move(game, "resign")
        return think(*arguments)

    monkeypatch.setattr(bot_turns, "choose_move", think_slowly)
    work(game)
    assert [move["type"] for move in ada.get(f"{game}/moves")["results"]] == ["play", "resign"]


@pytest.mark.parametrize("patience", [10, 2])
def test_a_bot_catches_only_once_the_person_has_had_time(ada, clock, settings, patience):
    settings.UNO_BOT_PATIENCE_SECONDS = patience
    game = seat([ada], ["red-1 red-2", "red-4 blue-5 blue-6"], bots=["medium"], draw=PILE)
    ada.move(game, "play", "red-1")
    clock.advance(seconds=patience - 0.001)
    work(game)
    assert counts(ada.get(game)) == [1, 3]
    clock.advance(milliseconds=1)
    work(game)
    assert counts(ada.get(game)) == [5, 2]


def test_the_sweep_finds_what_a_lost_task_missed_and_nothing_else(ada, bob, clock, queued):
    game = seat([ada], **BOT_GAME)
    ada.move(game, "play", "red-1")
    seat([ada, bob], rules={"turn_seconds": 1})
    clock.advance(seconds=0.55)

    assert sweeping.sweep() == 0.25
    assert queued == [id_of(game)]


def test_a_game_that_stays_due_is_queued_less_and_less_often(ada, clock, queued):
    game = seat([ada], **BOT_GAME)
    ada.move(game, "play", "red-1")
    times = []
    for second in range(0, 200, 5):
        sweeping.sweep()
        times += [second] * (len(queued) - len(times))
        clock.advance(seconds=5)
    assert times == [0, 5, 15, 35, 75, 135, 195]

    work(game)
    assert Game.objects.get().attempts == 0


def test_the_sweep_takes_bounded_batches(ada, bob, clock, queued, monkeypatch):
    monkeypatch.setattr(sweeping, "BATCH", 2)
    games = {id_of(seat([ada, bob])) for _ in range(3)}
    clock.advance(days=3)
    assert (sweeping.sweep(), len(queued)) == (0, 2)
    assert (sweeping.sweep(), len(queued), set(queued)) == (1, 3, games)
    leases = sorted(due_in(f"/games/{it}") - timedelta(days=3) for it in games)
    assert [it.seconds for it in leases] == [5, 20, 20]


def test_games_that_share_a_task_are_all_seen_to_though_one_fails(ada, bob, clock, monkeypatch):
    broken, *others = (seat([ada, bob]) for _ in range(7))
    Game.objects.filter(pk=id_of(broken)).update(state={}, due_at=START)
    sizes = []

    def run(task, *games):
        sizes.append(len(games))
        run_task(task, *games)

    monkeypatch.setattr(sweeping, "_TASKS_A_BATCH", 2)
    monkeypatch.setattr(Task, "send", run)
    clock.advance(days=3)
    sweeping.sweep()
    assert sizes == [3, 3, 1]
    assert {ada.get(f"{game}/moves")["results"][0]["type"] for game in others} == {"timeout"}


def test_games_lose_no_time_to_a_broker_that_was_down(ada, bob, clock, queued, monkeypatch):
    game = seat([ada, bob])
    clock.advance(days=3)
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr(Task, "send", lambda *task: 1 / 0)
        sweeping.sweep()
    sweeping.sweep()
    assert queued == [id_of(game)]


def test_a_move_leaves_the_time_of_the_next_look_alone_while_it_is_near_enough(ada, bob, clock):
    game = seat([ada, bob], ["red-1 red-2 red-3", "red-4 red-5 red-6"], rules={"turn_seconds": 100})
    clock.advance(seconds=39)
    ada.move(game, "play", "red-1")
    assert due_in(game) == timedelta(seconds=80)
    clock.advance(seconds=2)
    bob.move(game, "play", "red-4")
    assert due_in(game) == timedelta(seconds=121)


def test_a_look_that_comes_early_changes_nothing_and_sets_the_true_time(ada, bob, clock, queued):
    game = seat([ada, bob], ["red-1 red-2 red-3", "red-4 red-5 red-6"], rules={"turn_seconds": 100})
    clock.advance(seconds=30)
    ada.move(game, "play", "red-1")
    seq = ada.get(game)["seq"]
    clock.advance(seconds=50)
    sweeping.sweep()
    work(game)
    assert (queued, ada.get(game)["seq"]) == ([id_of(game)], seq)
    assert due_in(game) == timedelta(seconds=110)


def test_a_game_queued_in_vain_gets_its_real_time_back(ada, bob, clock, queued):
    game = seat([ada, bob])
    Game.objects.update(due_at=START)
    sweeping.sweep()
    work(game)
    assert due_in(game) == timedelta(days=3) * 0.8


def test_the_hard_bot_is_told_only_this_round_as_its_seat_saw_it(ada, clock, monkeypatch, caplog):
    game = seat([ada], ["red-1", "blue-5"], bots=["hard"], position={"dealer": 1})
    ada.move(game, "play", "red-1")
    think, stories = bot_turns.choose_move, []
    monkeypatch.setattr(bot_turns, "choose_move", lambda *it: stories.append(it[3]) or think(*it))
    while not stories:
        play_at_random([ada], game, clock, Random(0), 1, timeouts=False)

    assert [event["round"] for event in stories[0] if event["type"] == "round_started"] == [2]
    assert {event["seat"] for event in stories[0] if "cards" in event} == {1}
    assert not caplog.records
