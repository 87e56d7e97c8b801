"""Which pushes are sent, when, and what they say."""

import json
from datetime import datetime

import pytest

from games.notifications import quiet_hours
from games.notifications.pushes import PUSHES
from tests.support.api import notices, seat, work

# The tests' clock starts at 10:00 UTC, which is 23:00 here.
NIGHT = {"start": "22:00", "end": "07:00", "time_zone": "Pacific/Auckland"}
HANDS = ["red-1 red-2 red-3", "red-5 red-6 red-8"]


def pushed(browser):
    """The types that a worker sends now."""
    before = len(browser.shown)
    PUSHES.send_what_is_due()
    return [message["type"] for message in browser.messages[before:]]


def test_a_deal_is_one_push_but_a_webhook_gets_every_notice(ada, bob, cat, push_service, receiver):
    browsers = [push_service.subscribe_for(user) for user in (ada, bob)]
    seat([ada, bob, cat], [*HANDS, "blue-1"])
    assert (pushed(browsers[0]), browsers[1].messages[0]["type"]) == (["your_turn"], "game_started")
    assert [it["status"] for it in ada.get("/me/push")["deliveries"]] == ["delivered", "merged"]

    ada.ok("PUT", "/me/push", {"channel": "webhook", "address": receiver.url})
    seat([ada, bob], HANDS)
    PUSHES.send_what_is_due()
    assert {json.loads(it.body)["type"] for it in receiver.received} == {
        "game_started",
        "your_turn",
    }


@pytest.mark.parametrize(
    ("hand", "rules"), [("red-1", {}), ("red-1", {"max_rounds": 1}), ("red-1 red-2", {})]
)
def test_a_move_with_several_notices_is_one_push(ada, bob, push_service, hand, rules):
    game = seat([ada, bob], [hand, HANDS[1]], rules=rules)
    browser, before = push_service.subscribe_for(bob), len(notices(bob))
    ada.move(game, "play", "red-1")
    told = notices(bob)[before:]
    assert pushed(browser) == told[-1:]
    # A game's last round has no notice of its own.
    assert told == ["game_over"] if rules else len(told) == 2 or bob.get(game)["turn"] == 0


def test_only_the_chosen_types_are_sent(ada, bob, push_service):
    browser = push_service.subscribe_for(ada, types=[" Game_Started", "game_over", "game_over"])
    game = seat([ada, bob], HANDS)
    assert pushed(browser) == ["game_started"]
    target = ada.get("/me/push")
    assert (target["types"], len(target["deliveries"])) == (["game_started", "game_over"], 1)

    bob.move(game, "resign")
    ada.ok("PUT", "/me/push", {**browser.target, "types": []})
    assert pushed(browser) == []


def test_a_reminder_is_not_taken_for_the_push_before_it(ada, bob, game, push_service, clock):
    browser = push_service.subscribe_for(bob)
    ada.move(game, "play", "red-1")
    assert pushed(browser) == ["your_turn"]
    clock.advance(hours=60)
    work(game)
    assert pushed(browser) == ["deadline_near"]


def test_the_badge_counts_the_games_that_wait(ada, bob, push_service):
    browser = push_service.subscribe_for(ada)
    games = [seat([ada, bob], HANDS) for _ in range(3)]
    ada.move(games[0], "play", "red-1")
    PUSHES.send_what_is_due()
    assert {message["badge"] for message in browser.messages} == {2}


def test_names_are_given_only_if_asked_for_and_never_a_blocked_one(ada, bob, cat, push_service):
    plain, named = push_service.subscribe_for(bob), push_service.subscribe_for(ada, names=True)
    game = seat([ada, bob, cat], [*HANDS, "blue-1"], bots=[])
    PUSHES.send_what_is_due()
    assert named.messages[0]["body"] == "It is your turn.\nWith bob, cat"
    assert "ada" not in plain.messages[0]["body"] and "names" not in plain.messages[0]

    ada.block(cat)
    for user in (bob, cat):
        user.move(game, "resign")
    PUSHES.send_what_is_due()
    assert named.messages[-1]["names"] == "bob"


def test_a_player_who_was_removed_learns_no_names(ada, bob, push_service):
    game = seat([ada, bob], seats=3)
    browser = push_service.subscribe_for(bob, names=True)
    ada.post(f"{game}/remove-player", {"seat": 1})
    assert pushed(browser) == ["removed"] and "names" not in browser.messages[0]


@pytest.mark.parametrize(("third", "seconds"), [("bot", range(10, 20)), ("person", [3 * 86400])])
def test_a_catch_lives_until_somebody_would_move(
    ada, bob, cat, push_service, clock, third, seconds
):
    hands, people = ["red-1 red-2", *HANDS[1:], "red-9 blue-9"], [ada, bob]
    company = {"bots": ["easy"]} if third == "bot" else {}
    game = seat(
        people if company else [*people, cat], hands, position={"direction": "right"}, **company
    )
    browser = push_service.subscribe_for(bob)
    ada.move(game, "play", "red-1")
    assert pushed(browser) == ["uno_catchable"]
    assert int(browser.shown[0].headers["ttl"]) in seconds


def test_quiet_hours_hold_a_push_until_they_end(ada, bob, push_service, clock):
    browser = push_service.subscribe_for(bob, quiet_hours=NIGHT)
    ada.move(seat([ada, bob], HANDS), "play", "red-1")
    assert pushed(browser) == []
    latest = bob.get("/me/push")["deliveries"][0]
    assert (latest["next_attempt_at"], latest["attempts"]) == ("2027-01-01T18:00:00Z", 0)
    clock.advance(hours=7, minutes=59)
    assert pushed(browser) == []
    clock.advance(minutes=1)
    assert pushed(browser) == ["your_turn"] and not browser.messages[0]["silent"]


def test_what_cannot_wait_comes_silently(ada, bob, push_service, clock):
    browser = push_service.subscribe_for(ada, quiet_hours=NIGHT)
    seat([ada, bob], HANDS, rules={"turn_seconds": 8 * 3600 + 1800})
    assert pushed(browser) == ["your_turn"] and browser.messages[0]["silent"]


def test_ending_quiet_hours_lets_go_what_they_held(ada, bob, push_service, clock):
    browser = push_service.subscribe_for(ada, quiet_hours=NIGHT)
    seat([ada, bob], HANDS)
    assert pushed(browser) == []
    assert ada.ok("PUT", "/me/push", browser.target)["quiet_hours"] is None
    assert pushed(browser) == ["your_turn"]


@pytest.mark.parametrize(
    ("hours", "moment", "end"),
    [
        ("22:00 07:00", "2027-01-01T20:59Z", None),
        ("22:00 07:00", "2027-01-01T21:00Z", "2027-01-02T06:00Z"),
        ("22:00 07:00", "2027-01-02T06:00Z", None),
        ("13:00 15:00", "2027-01-02T12:30Z", "2027-01-02T14:00Z"),
        # The nights on which the clocks change, and the hours that they skip and repeat.
        ("22:00 07:00", "2027-03-27T22:00Z", "2027-03-28T05:00Z"),
        ("22:00 02:30", "2027-03-27T22:00Z", "2027-03-28T01:30Z"),
        ("22:00 07:00", "2027-10-30T22:00Z", "2027-10-31T06:00Z"),
        ("22:00 02:30", "2027-10-31T01:15Z", "2027-10-31T01:30Z"),
    ],
)
def test_quiet_hours_go_by_the_players_own_clock(hours, moment, end):
    berlin = quiet_hours.checked(*hours.split(), "Europe/Berlin")
    found = quiet_hours.end_after(berlin, datetime.fromisoformat(moment))
    assert found == (end and datetime.fromisoformat(end))


def test_settings_are_read_as_people_type_them_or_refused_by_name(bob, push_service):
    target = push_service.subscribe_for(bob).target

    def put(**hours):
        return bob.call("PUT", "/me/push", {**target, "quiet_hours": {**NIGHT, **hours}}).body

    typed = put(start=" 24:00", end="7:30:00", time_zone="america/new york")["quiet_hours"]
    assert typed == {"start": "00:00", "end": "07:30", "time_zone": "America/New_York"}
    assert put(time_zone="Asia/Calcutta")["quiet_hours"]["time_zone"] == "Asia/Calcutta"
    for name, bad in [
        *(("start", it) for it in ("25:00", "10pm", 22, None)),
        ("end", "22:00"),
        *(("time_zone", it) for it in ("Mars", "../zone.tab", "Europe", "localtime")),
    ]:
        assert list(put(**{name: bad})["errors"]) == [f"quiet_hours.{name}"]
    unknown = bob.call("PUT", "/me/push", {**target, "types": ["your_turn", "gossip"]})
    assert list(unknown.body["errors"]) == ["types.1"]
    assert bob.get("/me/push")["quiet_hours"]["time_zone"] == "Asia/Calcutta"
