import pytest

from games.store.idempotency import PlayerKey
from games.store.models import Game, IdempotencyKey
from tests.support.api import seat

HANDS = ["red-1 red-2 red-3", "red-4 red-5 red-6"]
PLAY = {"type": "play", "card": "red-1"}
REUSED = (422, "idempotency_key_reused")


@pytest.fixture
def game(ada, bob):
    return seat([ada, bob], HANDS, draw="blue-1 blue-2")


@pytest.mark.parametrize("hands", [HANDS, ["red-1", "red-4"]], ids=["a play", "going out"])
def test_a_repeat_gets_the_first_answer_however_late(ada, bob, clock, hands):
    game = seat([ada, bob], hands)
    move = {**PLAY, "expected_seq": ada.get(game)["seq"]}
    first = ada.call("POST", f"{game}/moves", move, key="k")
    at_once = ada.call("POST", f"{game}/moves", move, key="k")
    clock.advance(days=40)
    ended = bob.move(game, "resign")["game"]
    late = ada.call("POST", f"{game}/moves", move, key="k")

    assert {(answer.status, answer.content) for answer in (at_once, late)} == {(201, first.content)}
    assert bob.get(game) == ended


def test_spacing_order_and_a_trailing_slash_make_no_other_request(ada, game):
    first = ada.post(f"{game}/moves", PLAY, key="k")
    assert ada.post(f"{game}/moves/", b'{ "card":"red-1",\r\n"type":"play" }', key="k") == first


def test_the_same_key_for_another_request_is_refused_before_any_other_check(ada, bob, game):
    ada.post(f"{game}/moves", PLAY, key="k")
    other = seat([ada, bob], HANDS)

    assert ada.call("POST", f"{game}/moves", {"type": "draw"}, key="k").refusal == REUSED
    assert ada.call("POST", f"{game}/moves", b"{", key="k").refusal == REUSED
    assert ada.call("POST", f"{other}/moves", PLAY, key="k").refusal == REUSED
    assert ada.call("POST", "/games", {"seats": 2}, key="k").refusal == REUSED


def test_a_key_belongs_to_one_player(ada, bob, game):
    ada.post(f"{game}/moves", {"type": "draw"}, key="k")
    assert bob.post(f"{game}/moves", {"type": "draw"}, key="k")["events"][0]["cards"] == ["blue-2"]


def test_a_refusal_is_not_remembered(ada, bob, game):
    move = {"type": "play", "card": "red-4"}
    assert bob.call("POST", f"{game}/moves", move, key="k").refusal == (409, "not_your_turn")
    ada.post(f"{game}/moves", PLAY)
    assert bob.call("POST", f"{game}/moves", move, key="k").status == 201


def test_every_other_post_can_be_repeated_too(ada, bob):
    def twice(user, path, body=b""):
        first, again = (user.call("POST", path, body, key=path) for _ in range(2))
        assert first.status < 300 and (again.status, again.content) == (first.status, first.content)
        return first.body

    made = twice(ada, "/games", {"seats": 4, "bots": ["easy"]})
    assert Game.objects.count() == 1
    twice(bob, f"/games/{made['id']}/join", {"invite_code": made["invite_code"]})
    twice(bob, f"/games/{made['id']}/leave")
    twice(ada, f"/games/{made['id']}/start")
    twice(ada, f"{ada.create(seats=2)}/cancel")


def test_a_key_that_is_pruned_while_its_repeat_runs_counts_as_new(ada, monkeypatch):
    first_memo = PlayerKey.first_memo

    def pruned_just_before(key):
        IdempotencyKey.objects.all().delete()
        return first_memo(key)

    monkeypatch.setattr(PlayerKey, "first_memo", pruned_just_before)
    answers = [ada.call("POST", "/games", {"seats": 2}, key="old") for _ in range(2)]
    assert ([answer.status for answer in answers], Game.objects.count()) == ([201, 201], 2)
