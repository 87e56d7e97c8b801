import pytest

from games.moderation import measures
from players.models import Player
from tests.support.api import seat


def finished(users, **body):
    game = seat(users, **body)
    for user in users[1:]:
        user.move(game, "resign")
    return game


def state(user, old):
    return user.get(f"{old}/rematch")["state"]


def test_the_others_see_the_offer_until_it_has_no_seat_for_them(ada, bob, cat):
    old = finished([ada, bob, cat])
    assert state(bob, old) == "possible"
    new = ada.post(f"{old}/rematch")
    assert (new["visibility"], bob.get(f"{old}/rematch")["game"]["id"]) == ("private", new["id"])
    assert [state(it, old) for it in (ada, bob, cat)] == ["seated", "offered", "offered"]
    bob.post(f"{old}/rematch")
    ada.post(f"/games/{new['id']}/start")
    assert [state(it, old) for it in (ada, bob, cat)] == ["seated", "seated", "missed"]
    assert cat.call("POST", f"{old}/rematch").refusal == (409, "game_full")


def test_a_rated_games_rematch_is_rated_and_no_stranger_takes_its_seat(nobody, cat):
    ada, bob = (nobody.sign_up(name, "plum tree lantern") for name in ("ada", "bob"))
    old = finished([ada, bob], visibility="public", preset="slow")
    new = bob.post(f"{old}/rematch")
    assert (new["visibility"], new["reserved"], cat.listed("/lobby")) == ("public", True, [])
    assert cat.call("POST", f"/games/{new['id']}/join").refusal == (403, "not_allowed")
    assert cat.post("/quick-match", {"preset": "slow", "seats": 2})["id"] != new["id"]
    assert ada.post(f"/games/{new['id']}/join")["rated"]


@pytest.mark.thorough
@pytest.mark.parametrize("why", ["deleted", "banned", "blocked"])
def test_it_has_no_seat_for_someone_who_cannot_come_or_is_refused(nobody, ada, bob, cat, why):
    duel, three = finished([ada, bob]), finished([ada, bob, cat])
    pairs = seat([ada, bob], bots=["easy"] * 2, rules={"partners": True})
    for user in (ada, bob):
        user.move(pairs, "resign")
    if why == "banned":
        measures.ban("admin", Player.objects.get(pk=bob.id), "Spam.", 1)
    else:
        bob.ok("DELETE", "/me") if why == "deleted" else ada.block(bob)

    for old in (duel, pairs):
        assert state(ada, old) == "impossible"
        assert ada.call("POST", f"{old}/rematch").refusal == (409, "not_enough_players")
    assert len(ada.post(f"{three}/rematch")["seats"]) == 2
    assert cat.post(f"{three}/rematch")["status"] == "active"


def test_a_game_that_nobody_else_sat_in_has_no_rematch(ada):
    old = ada.create(seats=2)
    ada.post(f"{old}/cancel")
    assert ada.call("POST", f"{old}/rematch").refusal == (409, "not_enough_players")


def test_a_games_name_goes_to_every_rematch(ada):
    game = seat([ada], bots=["easy"], name="Club night")
    for _ in range(2):
        ada.move(game, "resign")
        rematch = ada.post(f"{game}/rematch")
        assert rematch["name"] == "Club night"
        game = f"/games/{rematch['id']}"
