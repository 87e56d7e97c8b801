import pytest

from games.blocks import blocking
from games.social import friends
from tests.support.api import User, notices, seat


def records(user, path):
    return [(it["player"]["username"], *it["record"].values()) for it in user.listed(path)]


def test_friends_and_opponents_come_with_the_record_between_you(nobody, ada, bob, cat, clock):
    for people, losers in (
        ([ada, bob], [bob]),
        ([ada, bob], [bob]),
        ([bob, ada], [ada]),
        ([bob, cat], [bob]),
        ([ada, bob, cat], [ada, bob]),
    ):
        game = seat(people)
        for loser in losers:
            loser.move(game, "resign")
        clock.advance(seconds=1)
    cat.move(seat([ada, cat]), "resign")
    clock.advance(seconds=1)
    # Neither practice nor a running game counts.
    bob.move(seat([ada, bob], ["red-1", "red-2"]), "resign")
    seat([ada, bob])
    for friend in (bob, nobody.sign_up("dan"), bob):
        clock.advance(seconds=1)
        ada.befriend(friend)

    assert records(ada, "/me/opponents?limit=1") == [("cat", 2, 1, 1, 0), ("bob", 4, 2, 1, 1)]
    assert records(ada, "/me/friends?limit=1") == [("dan", 0, 0, 0, 0), ("bob", 4, 2, 1, 1)]
    assert bob.get(f"/players/{ada.id}")["relation"] == {
        "friend": False,
        "blocked": False,
        "record": {"played": 4, "won": 1, "lost": 2, "undecided": 1},
    }
    ada.ok("DELETE", f"/me/friends/{bob.id}")
    assert records(ada, "/me/friends") == [("dan", 0, 0, 0, 0)]


def test_the_list_is_ones_own(ada, bob):
    ada.befriend(bob)
    assert (notices(bob), bob.listed("/me/friends")) == ([], [])
    lent = User(ada.transport, ada.post("/me/devices", {"scope": "play"})["token"])
    assert lent.get(f"/players/{bob.id}")["relation"] is None
    assert ada.get(f"/players/{bob.id}")["relation"]["friend"] is True


@pytest.mark.parametrize("name", ["friends", "blocks"])
def test_a_list_takes_other_players_up_to_its_limit(ada, bob, cat, monkeypatch, name):
    monkeypatch.setattr({"friends": friends, "blocks": blocking}[name], f"MOST_{name.upper()}", 1)
    ids = [ada.id, "00000000-0000-4000-8000-000000000000", bob.id.upper(), cat.id, bob.id]
    assert [ada.call("PUT", f"/me/{name}/{it}").status for it in ids] == [400, 404, 204, 409, 204]
    assert len(ada.listed(f"/me/{name}")) == 1
