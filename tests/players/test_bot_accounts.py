"""An account that a program plays: marked wherever it is named, and never rated."""

import pytest

from games.audit.verify import verify
from tests.support.api import User, id_of, seat

PASSWORD = "plum tree lantern"
KEY = "0f8c6a52-7d0e-4b43-9a51-3c2e1d7b9f60"


@pytest.fixture
def robin(nobody):
    made = nobody.post("/players", {"username": "Robin", "password": PASSWORD, "bot": True})
    return User(nobody.transport, made["token"], made["player"])


def test_every_answer_that_names_one_marks_it(ada, robin):
    game = ada.create(seats=2)
    ada.invite(robin, game)
    robin.post(f"{game}/join")
    (row,) = ada.get("/me/overview")["games"]
    assert [it["bot_account"] for it in row["seats"]] == [False, True]
    ada.move(game, "resign")
    ada.befriend(robin)
    named = [
        robin.player,
        robin.get("/me"),
        robin.post("/tokens", {"username": "robin", "password": PASSWORD})["player"],
        ada.get("/players?username=robin"),
        ada.get(f"/players/{robin.id}"),
        ada.get(game)["seats"][1]["player"],
        *(ada.listed(it)[0]["player"] for it in ("/me/friends", "/me/opponents")),
        ada.listed(f"{game}/invitations")[0]["player"],
    ]
    assert {(it["username"], it["bot"]) for it in named} == {("Robin", True)}
    assert ada.get("/me")["bot"] is ada.get(game)["seats"][0]["player"]["bot"] is False
    assert "Seat 0: ada\nSeat 1: Robin (bot)\n" in ada.get(f"{game}/transcript")
    assert verify(ada.get(f"{game}/record")).unverified_names == ["ada", "Robin (bot)"]


def test_the_admin_marks_it(admin_client, settings, ada, robin):
    game = seat([ada, robin])
    ada.post("/reports", {"player": robin.id, "reason": "stalling"})
    for page in (f"games/game/{id_of(game)}/change/", "games/report/"):
        assert "Robin (bot)" in admin_client.get(f"/admin/{page}").text
    assert "Robin (bot)" in admin_client.get(f"/admin/players/player/{robin.id}/change/").text


def test_its_games_are_unrated(nobody, robin):
    ada, bob = (nobody.sign_up(name, PASSWORD) for name in ("ada", "bob"))
    assert ada.get(seat([ada, bob], visibility="public"))["rated"]
    for players in ([ada, robin], [robin, ada], [ada, bob, robin]):
        assert not ada.get(seat(players, visibility="public"))["rated"]


def test_it_is_for_good_and_only_from_the_start(ada, robin):
    assert robin.call("PATCH", "/me", {"bot": False}).status == 400
    assert ada.call("PATCH", "/me", {"bot": True}).status == 400
    assert robin.ok("PATCH", "/me", {"username": "Wren"})["bot"]


@pytest.mark.parametrize("value", ["true", "no", 1])
def test_only_true_and_false_are_taken(nobody, value):
    assert "bot" in nobody.call("POST", "/players", {"bot": value}).body["errors"]


def test_a_repeat_must_say_the_same(nobody):
    first, again = (nobody.post("/players", {"bot": True}, key=KEY) for _ in range(2))
    assert first["player"] == again["player"]
    assert nobody.call("POST", "/players", {}, key=KEY).status == 422
