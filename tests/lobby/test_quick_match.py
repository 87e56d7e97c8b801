import pytest

from players.models import Player
from tests.support.api import id_of, notices, seat, work


def match(user, seats=2, preset="slow", **more):
    return user.post("/quick-match", {"preset": preset, "seats": seats, **more})


@pytest.fixture
def robot(nobody):
    robot = nobody.sign_up("robot")
    Player.objects.filter(pk=robot.id).update(bot=True)
    return robot


def test_the_first_opens_a_table_and_the_rest_fill_it(ada, bob, cat, clock):
    opened = match(ada, 3)
    assert (opened["visibility"], opened["rules"]["time_limit_seconds"]) == ("public", 2_592_000)
    assert match(ada, 3) == opened
    seated = [match(it, 3, " Slow") for it in (bob, cat)]
    assert [(it["id"], it["me"]["seat"]) for it in seated] == [(opened["id"], n) for n in (1, 2)]
    assert (seated[1]["status"], notices(ada)[0]) == ("active", "game_started")
    clock.advance(seconds=11)
    assert match(ada, 3)["id"] != opened["id"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("other", "suits"),
    [
        ({}, True),
        ({"rules": {"expiry_seconds": 60}}, True),
        ({"seats": 4}, False),
        ({"preset": "quick"}, False),
        ({"rules": {"seven_o": True}}, False),
        ({"visibility": "private"}, False),
        ({"start": "by_host"}, False),
        ({"rated": False}, False),
        ({"bots": ["easy"]}, False),
        ({"hands": ["red-1", "red-2", "red-3"]}, False),
    ],
)
def test_a_table_suits_only_if_it_is_the_game_that_was_asked_for(ada, bob, other, suits):
    table = seat([ada], **{"seats": 3, "preset": "slow", "visibility": "public", **other})
    assert (match(bob, 3)["id"] == str(id_of(table))) == suits


def test_it_prefers_people_who_are_there_and_then_the_fullest_table(nobody, ada, bob, cat, clock):
    def table(*users):
        clock.advance(seconds=1)
        return str(id_of(seat(users, seats=4, preset="slow", visibility="public")))

    away = nobody.sign_up()
    away.post("/me/vacation", {"days": 9})
    tables = table(away, ada, bob), table(ada), table(ada, bob)
    assert match(cat, 4)["id"] == tables[2]


def test_a_table_whose_host_may_have_gone_is_passed_over_and_its_own_expire(ada, bob, cat, clock):
    seat([ada], seats=2, preset="quick", visibility="public")
    clock.advance(minutes=10)
    opened = match(bob, preset="quick")
    assert opened["me"]["seat"] == 0
    clock.advance(minutes=10)
    work(f"/games/{opened['id']}")
    assert notices(bob) == ["game_over"] and match(cat, preset="quick")["me"]["seat"] == 0


def test_it_respects_blocks_either_way_and_a_removal(nobody, ada, bob, cat):
    hosted = seat([ada], seats=3, preset="slow", visibility="public")
    table, removed = str(id_of(hosted)), nobody.sign_up()
    ada.block(bob)
    cat.block(ada)
    match(removed, 3)
    ada.post(f"/games/{table}/remove-player", {"seat": 1})
    assert len(others := {match(it, 3)["id"] for it in (bob, cat, removed)}) == 1
    assert others != {table}


@pytest.mark.thorough
@pytest.mark.parametrize("bots", [None, False, True])
@pytest.mark.parametrize("robot_first", [False, True])
def test_a_bot_account_sits_only_with_people_who_said_so(ada, robot, bots, robot_first):
    asks = [(ada, bots), (robot, True)][:: -1 if robot_first else 1]
    assert len({match(user, bots=said)["id"] for user, said in asks}) == (1 if bots else 2)


@pytest.mark.parametrize("way", ["said so", "did not", "came from the lobby"])
def test_everyone_at_the_table_must_have_said_so(ada, bob, robot, way):
    table = match(ada, 4, bots=True)["id"]
    if way == "came from the lobby":
        bob.post(f"/games/{table}/join")
    else:
        assert match(bob, 4, bots=way == "said so")["id"] == table
    assert (match(robot, 4, bots=True)["id"] == table) == (way == "said so")


@pytest.mark.parametrize(
    ("body", "field"),
    [({"seats": 2}, "preset"), ({"preset": "slow", "seats": 11}, "seats")],
)
def test_a_bad_request_names_its_cause(ada, body, field):
    assert list(ada.call("POST", "/quick-match", body).body["errors"]) == [field]


def test_anyone_can_list_the_games_to_join_and_to_watch(nobody, ada, bob, cat, clock):
    def listed(user, query=""):
        return [f"/games/{it['id']}" for it in user.listed(f"/public-games?limit=1&{query}")]

    waiting, running = seat([cat], seats=2, visibility="public"), []
    for users in ([ada, bob], [cat, bob]):
        clock.advance(seconds=1)
        running.insert(0, seat(users, ["blue-9", "green-8"], visibility="public"))
    seat([ada, bob])
    bob.move(seat([ada, bob], visibility="public"), "resign")

    assert (listed(nobody), listed(nobody, "status=active")) == ([waiting], running)
    page = bob.get("/public-games?status=active")
    assert page["results"][0]["my_seat"] == 1 and "green-8" not in str(page)
    ada.block(cat)
    assert (listed(ada), listed(ada, "status=active")) == ([], running[1:])
