"""A change between two pages skips and repeats nobody."""

import pytest

from games.results.models import Rating
from tests.support.api import seat
from tests.support.openapi import schema


def rated(me, other, game):
    mu = 20 + Rating.objects.count() // 2 / 3
    Rating.objects.create(player_id=other.id, mu=mu, sigma=1, games=1)


def invited_by(me, other, game):
    me.befriend(other)
    other.invite(me)


# For each list: how another player adds a row to it.
LISTS = {
    "/me/blocks": lambda me, other, game: me.block(other),
    "/me/friends": lambda me, other, game: me.befriend(other),
    "/me/opponents": lambda me, other, game: other.move(seat([me, other]), "resign"),
    "/me/invitations": invited_by,
    "/me/inbox": invited_by,
    "/me/devices": lambda me, other, game: me.post("/me/devices", {"scope": "read"}),
    "/games/{game_id}/invitations": lambda me, other, game: me.invite(other, game),
    "/games": lambda me, other, game: me.create(seats=2),
    "/lobby": lambda me, other, game: other.create(seats=2, visibility="public"),
    "/leaderboard": rated,
}


def test_every_list_is_paged():
    shapes, found = schema()["components"]["schemas"], {}
    for path, operations in schema()["paths"].items():
        answer = operations.get("get", {}).get("responses", {}).get("200", {})
        name = answer.get("content", {}).get("application/json", {}).get("schema", {}).get("$ref")
        if name and "results" in (fields := shapes[name.rpartition("/")[2]]["properties"]):
            found[path.removeprefix("/api/v1")] = "next_cursor" in fields
    # A history only grows at its end, and a player has one identity for each provider.
    assert found == {
        **dict.fromkeys([*LISTS, "/games/{game_id}/moves", "/public-games"], True),
        "/games/{game_id}/devices": True,
        "/players/{player_id}/ratings": True,
        **{
            f"/tournaments{it}": True
            for it in ("", "/{tournament_id}/games", "/{tournament_id}/standings")
        },
        "/me/identities": False,
    }


@pytest.mark.thorough
@pytest.mark.parametrize("route", LISTS)
def test_rows_that_come_and_go_move_no_other(nobody, ada, clock, route):
    def keys(rows):
        return [it.get("id") or it["player"]["id"] for it in rows]

    def add():
        LISTS[route](ada, other := nobody.sign_up(), game)
        others[other.id] = other

    game, others = ada.create(seats=2), {}
    path = route.replace("/games/{game_id}", game)
    for number in range(5):
        # Some share an instant.
        clock.advance(seconds=number % 2)
        add()
    whole, first = keys(ada.get(path)["results"]), ada.get(f"{path}?limit=2")
    seen = keys(first["results"])
    assert len(whole) >= 5 and len(seen) == 2

    clock.advance(seconds=1)
    for gone in others.keys() & seen:
        others[gone].ok("DELETE", "/me")
    add()
    seen += keys(ada.listed(first["next"]))
    assert sorted(it for it in seen if it in whole) == sorted(whole)

    for wrong in ("x", "1_", "nan_0", "9" * 400 + "_" + ada.id, first["next_cursor"] + "_1", "%00"):
        assert list(ada.call("GET", f"{path}?cursor={wrong}").body["errors"]) == ["cursor"]


def test_playing_someone_again_does_not_hide_them_from_the_next_page(ada, bob, cat, clock):
    for other in (bob, cat):
        other.move(seat([ada, other]), "resign")
        clock.advance(seconds=1)
    first = ada.get("/me/opponents?limit=1")
    clock.advance(seconds=1)
    bob.move(seat([ada, bob]), "resign")
    assert [it["player"] for it in ada.listed(first["next"])] == [bob.player]


def test_ranks_are_true_on_every_page(nobody, ada):
    for _ in range(5):
        rated(ada, nobody.sign_up(), None)
    board = ada.listed("/leaderboard?limit=1")
    assert [it["rank"] for it in board] == [1, 2, 3, 4, 5]
    assert ada.listed("/leaderboard?limit=2") == board


@pytest.mark.parametrize(
    ("path", "status", "named"),
    [
        ("/games?staus=active&limit=5&Limit=", 200, "staus, Limit"),
        ("/me?verbose", 200, "verbose"),
        ("/players?name=ada", 400, "name"),
        ("/lobby?a%0D%0Ab,%C3%A9=1", 200, "a%0D%0Ab%2C%C3%A9"),
        ("/games?status=active&cursor=", 200, None),
    ],
)
def test_a_misspelled_parameter_is_accepted_and_named(ada, path, status, named):
    answer = ada.call("GET", path)
    assert (answer.status, answer.headers.get("X-Ignored-Parameters")) == (status, named)
