"""Real threads, each with its own connection to PostgreSQL."""

import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from games.store import signing
from games.store.errands import Errands
from games.store.models import Game, IdempotencyKey
from players.deletion import Deletions
from players.models import Player
from tests.support.api import InProcess, User, counts, notices, run_task, seat, work

pytestmark = pytest.mark.django_db(transaction=True)

PILE = "yellow-2 yellow-3 yellow-4 yellow-5 yellow-6 yellow-8"
# After a Skip it is the same player's turn, with another Skip that a second move could play.
SKIPS = ["red-skip red-skip red-1 red-2", "blue-1"]
SKIP = {"type": "play", "card": "red-skip"}


def at_once(jobs):
    start = Barrier(len(jobs))

    def run(job):
        connection.ensure_connection()
        start.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))


def post(user, path, body=b"", key=None):
    return partial(User(InProcess(), user.token).call, "POST", path, body, key)


def moves_made(user, game):
    return len(user.get(f"{game}/moves")["results"])


@pytest.mark.thorough
def test_twenty_repeats_of_one_key_make_one_move_and_get_one_answer(ada, bob):
    game = seat([ada, bob], SKIPS)
    answers = at_once([post(ada, f"{game}/moves", SKIP, "k") for _ in range(20)])
    assert Counter((it.status, it.content) for it in answers) == {(201, answers[0].content): 20}
    assert moves_made(ada, game) == 1


@pytest.mark.thorough
@pytest.mark.parametrize("guarded", [True, False])
def test_twenty_threads_with_the_same_move_make_one_move(ada, bob, guarded):
    game = seat([ada, bob], SKIPS)
    move = {**SKIP, "expected_seq": ada.get(game)["seq"]} if guarded else {**SKIP, "card": "red-1"}
    answers = at_once([post(ada, f"{game}/moves", move) for _ in range(20)])
    refusal = (409, "stale_state" if guarded else "not_your_turn")
    assert Counter(answer.refusal for answer in answers) == {(201, None): 1, refusal: 19}
    assert moves_made(ada, game) == 1


def test_a_call_and_two_catches_settle_the_window_once(ada, bob, cat):
    game = seat([ada, bob, cat], ["red-1 red-2", "blue-1", "blue-2"], draw=PILE)
    ada.move(game, "play", "red-1")
    moves = [(ada, "call_uno"), (bob, "catch_uno"), (cat, "catch_uno")]
    answers = at_once([post(user, f"{game}/moves", {"type": kind}) for user, kind in moves])
    assert sorted(answer.status for answer in answers) == [201, 409, 409]
    assert counts(ada.get(game))[0] == (1 if answers[0].status == 201 else 5)


def test_ten_workers_with_the_same_task_fire_one_timer(ada, bob, clock):
    game = seat([ada, bob], SKIPS, draw=PILE)
    clock.advance(days=3)
    at_once([partial(work, game)] * 10)
    assert (moves_made(ada, game), counts(ada.get(game))) == (1, [5, 1])


@pytest.mark.thorough
def test_ten_people_after_two_seats(nobody, ada):
    game = ada.create(seats=3, visibility="public")
    answers = at_once([post(nobody.sign_up(), f"{game}/join") for _ in range(10)])
    assert Counter(answer.refusal for answer in answers) == {(200, None): 2, (409, "game_full"): 8}
    assert sorted(it.body["me"]["seat"] for it in answers if it.status == 200) == [1, 2]


@pytest.mark.thorough
def test_repeats_make_one_player_and_one_game(nobody, ada):
    key = str(uuid.uuid4())
    answers = at_once([post(nobody, "/players", {"username": "eve"}, key) for _ in range(10)])
    assert len({answer.body["player"]["id"] for answer in answers}) == 1
    at_once([post(ada, "/games", {"seats": 2}, key) for _ in range(10)])
    assert Game.objects.count() == 1


def meanwhile(monkeypatch, other):
    """Have `other` happen, on its own connection, between a change's read and its save."""
    sign = signing.sign

    def sign_later(*arguments):
        monkeypatch.setattr(signing, "sign", sign)
        at_once([other])
        return sign(*arguments)

    monkeypatch.setattr(signing, "sign", sign_later)


def test_a_move_that_loses_to_its_timer_writes_nothing(ada, bob, clock, monkeypatch):
    game = seat([ada, bob], SKIPS, draw=PILE)
    clock.advance(days=3)
    meanwhile(monkeypatch, partial(work, game))
    assert ada.call("POST", f"{game}/moves", SKIP, "k").refusal == (409, "not_your_turn")
    assert [move["type"] for move in ada.get(f"{game}/moves")["results"]] == ["timeout"]
    assert (counts(ada.get(game)), IdempotencyKey.objects.count()) == ([5, 1], 0)
    assert notices(ada).count("your_turn") == 1


def test_a_timer_that_loses_to_a_move_does_not_fire(ada, bob, clock, monkeypatch):
    game = seat([ada, bob], SKIPS, draw=PILE)
    clock.advance(days=3)
    meanwhile(monkeypatch, post(ada, f"{game}/moves", SKIP))
    work(game)
    assert [move["type"] for move in ada.get(f"{game}/moves")["results"]] == ["play"]


def test_a_move_that_is_still_legal_after_losing_a_race_is_made(ada, bob, monkeypatch):
    game = seat([ada, bob], ["red-1 red-2", "red-3 red-4 red-5"])
    ada.move(game, "play", "red-1")
    meanwhile(monkeypatch, post(ada, f"{game}/moves", {"type": "call_uno"}))
    bob.move(game, "play", "red-3")
    assert [it["type"] for it in ada.events(game)[-2:]] == ["uno_called", "card_played"]


def test_a_move_does_not_undo_a_reminder_that_was_sent_meanwhile(ada, bob, clock, monkeypatch):
    game = seat([ada, bob], SKIPS, draw="red-9")
    clock.advance(days=2.5)
    meanwhile(monkeypatch, partial(work, game))
    assert ada.move(game, "draw")["game"]["phase"] == "drawn"
    work(game)
    assert (moves_made(ada, game), notices(ada).count("deadline_near")) == (1, 1)


@pytest.mark.thorough
def test_one_key_sent_to_ten_games_at_once_makes_one_move(ada, bob):
    games = [seat([ada, bob], SKIPS) for _ in range(10)]
    answers = at_once([post(ada, f"{game}/moves", SKIP, "k") for game in games])
    assert Counter(answer.status for answer in answers) == {201: 1, 422: 9}
    assert sum(moves_made(ada, game) for game in games) == 1


@pytest.mark.thorough
@pytest.mark.parametrize("attempt", range(5))
def test_deleting_an_account_leaves_no_row_whatever_races_with_it(ada, bob, cat, clock, attempt):
    running = seat([bob, ada], ["red-1 red-2 red-3", "red-4"])
    resigned = seat([bob, ada, cat], ["red-1", "red-4", "red-5"], rules={"max_rounds": 1})
    ada.move(resigned, "resign")
    play = {"type": "play", "card": "red-1"}
    answers = at_once(
        [
            partial(User(InProcess(), ada.token).call, "DELETE", "/me"),
            post(bob, f"{running}/moves", play),
            post(bob, f"{resigned}/moves", play),
            post(cat, f"{cat.create(seats=2)}/invitations", {"username": "ada"}),
            post(ada, "/me/inbox/read", {"ids": []}, "k"),
            post(ada, f"{running}/moves", {"type": "resign"}, "other"),
        ]
    )
    assert answers[0].status == 204 and all(answer.status < 500 for answer in answers)
    clock.advance(seconds=5)
    run_task(Errands.task)
    run_task(Deletions.task)
    for link in Player._meta.get_fields(include_hidden=True):
        if link.auto_created and not link.concrete:
            rows = link.related_model.objects.filter(**{link.field.attname: ada.player["id"]})
            assert not rows.exists(), link


@pytest.mark.thorough
def test_strangers_who_invite_at_once_share_one_limit(nobody, ada):
    pests = [nobody.sign_up() for _ in range(8)]
    jobs = [post(it, f"{it.create(seats=2)}/invitations", {"player": ada.id}) for it in pests]
    assert Counter(answer.status for answer in at_once(jobs)) == {200: 5, 409: 3}


def test_two_who_are_kept_apart_cannot_sit_down_at_once(ada, bob, cat):
    ada.block(bob)
    game = cat.create(seats=3, visibility="public")
    answers = at_once([post(it, f"{game}/join") for it in (ada, bob)])
    assert sorted(answer.status for answer in answers) == [200, 404]
