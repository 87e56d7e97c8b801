from importlib import import_module

import pytest
from django.db import connection

from games.store.models import Game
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


@pytest.mark.thorough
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


def found_by(user, query):
    return [f"/games/{it['id']}" for it in user.listed(f"/games?limit=1&{query}")]


def test_a_turn_is_as_urgent_as_its_game_is_short(ada, bob, clock):
    hands = ["red-1", "red-2"]
    later = seat([ada, bob], hands, rules={"turn_seconds": 7200})
    ending = seat([ada, bob], hands, rules={"turn_seconds": 86_400, "time_limit_seconds": 3000})
    rows = ada.get("/me/overview")["games"]
    assert [f"/games/{it['id']}" for it in rows] == found_by(ada, "") == [ending, later]
    times = ["2027-01-01T10:50:00Z", "2027-01-01T12:00:00Z"]
    assert (
        [it["act_by"] for it in rows] == [bob.get(it)["act_by"] for it in (ending, later)] == times
    )


def test_my_games_are_found_by_opponent_and_by_day(ada, bob, cat, clock):
    finished = []
    for players in ([ada, bob], [cat, ada], [bob, ada, cat]):
        finished.append(game := seat(players))
        for player in players[1:]:
            player.move(game, "resign")
        clock.advance(days=1)
    first, second, third = finished
    ada.post(f"{(cancelled := seat([ada, bob], seats=3))}/cancel")
    waiting, _ = seat([bob, ada], seats=3), seat([bob, cat])

    assert found_by(ada, f"opponent={bob.id}") == [waiting, cancelled, third, first]
    assert found_by(ada, f"opponent={bob.id}&hosted=true") == [cancelled, first]
    assert found_by(ada, f"opponent={cat.id.upper()}&status=finished") == [third, second]
    assert found_by(ada, f"opponent={ada.id}") == []
    assert (
        found_by(ada, "since=2027-01-02")
        == found_by(ada, "hosted=false&status=over")
        == [third, second]
    )
    assert found_by(ada, f"opponent={bob.id}&since=0001-01-01&until=2027-01-02") == [first]
    assert found_by(ada, "until=9999-12-31&my_turn=true") == []
    for wrong, field in (
        ("opponent=bob", "opponent"),
        ("since=2027-02-01&until=2027-01-01", "until"),
    ):
        assert list(ada.call("GET", f"/games?{wrong}").body["errors"]) == [field]


def test_games_from_before_sizes_and_ends_were_kept_are_listed_again(ada, bob):
    waiting = ada.create(seats=3, visibility="public")
    ada.post(f"{(organised := ada.create(seats=2, host_plays=False))}/cancel")
    Game.objects.update(size=None, ended_at=None, ended_in=None)
    with connection.cursor() as cursor:
        cursor.execute(import_module("games.migrations.0021_sizes_and_organised_ends").FILL)

    assert listed(bob, "/lobby?seats=3") == [waiting]
    assert listed(ada, "/games?hosted=true&status=over") == [organised]
    ended_in, changed_in = Game.objects.values_list("ended_in", "changed_in").get(size=None)
    assert ended_in == changed_in
