"""Promised entropy, by every way of coming to a table."""

import pytest

from games.engine.promises import promise_of
from tests.support.api import notices, seat, work

MINE, THEIRS = "aa" * 32, "bb" * 32
PROMISE = {"entropy_hash": promise_of(MINE)}
SEARCH = {"preset": "official", "seats": 2}


def against_a_bot(ada, bob):
    return ada.post("/games", {"seats": 2, "bots": ["easy"], **PROMISE})


def by_link(ada, bob):
    made = bob.post("/games", {"seats": 2})
    return ada.post(f"/games/{made['id']}/join", {"invite_code": made["invite_code"], **PROMISE})


def as_host(ada, bob):
    game = seat([ada, bob], seats=3, start="by_host")
    ada.post(f"{game}/entropy", PROMISE)
    return ada.post(f"{game}/start")


def first_to_search(ada, bob):
    ada.post("/quick-match", {**SEARCH, **PROMISE})
    return bob.post("/quick-match", SEARCH)


def last_to_search(ada, bob):
    bob.post("/quick-match", SEARCH)
    return ada.post("/quick-match", {**SEARCH, **PROMISE})


def by_rematch(ada, bob):
    bob.move(old := seat([ada, bob]), "resign")
    bob.post(f"{old}/rematch")
    return ada.post(f"{old}/rematch", PROMISE)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "arrive", [against_a_bot, by_link, as_host, first_to_search, last_to_search, by_rematch]
)
def test_the_table_closes_and_a_show_deals(ada, bob, clock, arrive):
    closed = arrive(ada, bob)
    game = f"/games/{closed['id']}"
    assert (closed["status"], closed["deals_at"]) == ("waiting", "2027-01-01T10:00:03Z")
    assert ada.call("POST", f"{game}/leave").refusal == (409, "game_already_started")
    assert "table_full" not in notices(ada) + notices(bob)

    shown = {"entropy": THEIRS, "commitment": closed["commitment"]}
    assert ada.call("POST", f"{game}/entropy", shown).refusal == (409, "entropy_not_promised")
    dealt = ada.post(f"{game}/entropy", {**shown, "entropy": MINE})
    mine = dealt["seats"][dealt["me"]["seat"]]
    assert (dealt["status"], mine["entropy"], mine["entropy_hash"]) == ("active", MINE, None)
    assert len(dealt["me"]["hand"]) >= 7


def test_a_promise_that_is_not_shown_holds_the_deal_for_three_seconds(ada, bob, cat, clock):
    closed = as_host(ada, bob)
    game = f"/games/{closed['id']}"
    late = cat.call("POST", f"{game}/join", {"invite_code": closed["invite_code"]})
    assert late.refusal == (409, "game_full")
    clock.advance(seconds=3)
    work(game)
    dealt = bob.get(game)
    assert (dealt["status"], len(dealt["seats"])) == ("active", 2)
    assert dealt["seats"][0]["entropy_hash"] == PROMISE["entropy_hash"]


def test_a_deletion_waits_for_the_deal(ada, bob, clock):
    game = f"/games/{by_link(ada, bob)['id']}"
    bob.ok("DELETE", "/me")
    work(game)
    assert ada.get(game)["deals_at"]
    ada.post(f"{game}/entropy", {"entropy": MINE, "commitment": ada.get(game)["commitment"]})
    work(game)
    assert (ada.get(game)["end_reason"], ada.get(game)["winners"]) == ("last_player", [1])


def test_the_same_promise_again_changes_nothing_and_a_host_with_no_seat_makes_none(ada):
    made = ada.post("/games", {"seats": 2, **PROMISE})
    assert ada.post(f"/games/{made['id']}/entropy", PROMISE)["seq"] == made["seq"]
    refused = ada.call("POST", "/games", {"seats": 2, "host_plays": False, **PROMISE})
    assert list(refused.body["errors"]) == ["entropy_hash"]
