import pytest

from games.audit.verify import verify
from games.play.due import uptime
from tests.support.api import notices, seat, work

HANDS = ["red-1 red-2 red-3", "blue-9"]
LIMIT = {"time_limit_seconds": 3600}


@pytest.mark.parametrize("version", [1, 2])
def test_a_slow_game_of_an_earlier_version_ends_in_thirty_days_whoever_is_on_vacation(
    ada, bob, clock, monkeypatch, version
):
    with monkeypatch.context() as then:
        then.setattr("games.engine.versions.RULES_VERSION", version)
        game = seat([ada, bob], HANDS, preset="slow", start="by_host")
    clock.advance(days=1)
    assert ada.get(game)["ends_at"] is None
    assert ada.post(f"{game}/start")["ends_at"] == "2027-02-01T10:00:00Z"
    clock.advance(hours=1)
    ada.post("/me/vacation", {"days": 30})
    clock.advance(days=29, hours=23)
    work(game)

    view = bob.get(game)
    assert (view["end_reason"], view["winners"], view["ends_at"]) == ("time_limit", [1], None)
    assert notices(bob)[-1] == "game_over"
    assert verify(bob.get(f"{game}/record")).winners == [1]
    assert "bob holds the fewest points" in bob.get(f"{game}/transcript")


def test_a_vacation_moves_the_limit_so_the_better_hand_still_wins(ada, bob, clock):
    game = seat([ada, bob], HANDS, rules={**LIMIT, "vacations": True})
    clock.advance(minutes=10)
    ada.post("/me/vacation", {"days": 2})
    assert bob.get(game)["ends_at"] == "2027-01-03T11:00:00Z"
    clock.advance(days=2, minutes=49)
    work(game)
    assert bob.get(game)["status"] == "active"
    clock.advance(minutes=1)
    work(game)

    view = bob.get(game)
    assert (view["end_reason"], view["winners"]) == ("time_limit", [0])
    assert verify(bob.get(f"{game}/record")).winners == [0]


def test_an_outage_moves_it_once_even_if_someone_moves_before_a_worker_comes(ada, bob, clock):
    prompt, hasty = seat([ada, bob], HANDS, rules=LIMIT), seat([ada, bob], HANDS, rules=LIMIT)
    uptime.beat()
    clock.advance(hours=2, server_down=True)
    uptime.beat()
    ada.move(hasty, "play", "red-1")
    for game in (prompt, hasty):
        work(game)
        assert ada.get(game)["ends_at"] == "2027-01-01T13:00:00Z"
    clock.advance(hours=1)
    for game in (prompt, hasty):
        work(game)
        assert verify(ada.get(f"{game}/record")).winners == [0]


def test_a_game_that_the_deal_alone_decides_moves_no_rating(nobody, clock):
    players = [nobody.sign_up(name, "plum tree lantern") for name in ("ada", "bob")]
    for _ in range(3):
        game = seat(players, visibility="public", rules={"time_limit_seconds": 1})
        clock.advance(seconds=1)
        work(game)
        assert (players[0].get(game)["status"], players[0].get(game)["rated"]) == ("finished", True)
    assert [it.get(f"/players/{it.id}")["rating"] for it in players] == [None, None]


def test_the_player_in_turn_is_reminded_once_as_it_nears(ada, bob, clock):
    game = seat([ada, bob], HANDS, rules={"time_limit_seconds": 50 * 60})
    for minutes, reminders in ((39, 0), (1, 1), (5, 1)):
        clock.advance(minutes=minutes)
        work(game)
        assert notices(ada).count("deadline_near") == reminders
