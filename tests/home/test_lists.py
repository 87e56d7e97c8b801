import pytest

from tests.support.api import seat

HANDS = ["red-1 red-2 red-3", "blue-1"]


def listed(user, path):
    found = []
    while path:
        page = user.get(path)
        found += [f"/games/{game['id']}" for game in page["results"]]
        path = page["next"]
        assert (path is None) == (page["next_cursor"] is None)
    return found


@pytest.mark.parametrize("limit", [1, 2, 100])
def test_my_games_come_most_urgent_first(ada, bob, cat, clock, limit):
    finished = seat([ada, bob], HANDS)
    ada.move(finished, "resign")
    waiting = ada.create(seats=2)
    theirs = seat([bob, ada], HANDS)
    soon = seat([ada, bob], HANDS, rules={"turn_seconds": 600})
    clock.advance(seconds=1)
    later = seat([ada, bob], HANDS)
    soonest = seat([bob, ada], HANDS, rules={"turn_seconds": 60}, position={"turn": 1})
    seat([bob, cat], HANDS)

    path = f"/games?limit={limit}"
    assert listed(ada, path) == [soonest, soon, later, theirs, waiting, finished]
    assert listed(ada, f"{path}&status=&my_turn=true") == [soonest, soon, later]
    assert listed(ada, f"{path}&my_turn=False") == [theirs, waiting, finished]
    assert listed(ada, f"{path}&status=Finished") == [finished]


@pytest.mark.parametrize("path", ["/games", "/lobby"])
def test_games_made_in_the_same_instant_are_each_listed_once(ada, clock, path):
    made = [ada.create(seats=2, visibility="public") for _ in range(5)]
    assert sorted(listed(ada, f"{path}?limit=2")) == sorted(made)


def test_the_lobby_has_public_games_with_a_free_seat_newest_first(ada, bob, cat, clock):
    older = ada.create(seats=2, visibility="public")
    clock.advance(seconds=1)
    newer = seat([ada, bob], seats=3, visibility="public")
    ada.create(seats=2)
    seat([ada, bob], visibility="public", start="by_host")
    ada.post(ada.create(seats=2, visibility="public") + "/cancel")

    assert listed(cat, "/lobby?limit=1") == [newer, older]
    assert {game["invite_code"] for game in cat.get("/lobby")["results"]} == {None}
