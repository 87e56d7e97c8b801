from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from games.audit.verify import verify
from games.notifications.models import Notice
from games.play.due import bot_turns, sweep, uptime
from tests.support.api import counts, id_of, notices, seat, work
from unoserver.tasks import Task

PILE = " ".join(f"yellow-{number}" for number in [1, 2, 3, 4, 5, 6, 8, 9] * 2)
HANDS = ["green-1 green-2", "blue-1 blue-2"]


@pytest.fixture
def run_workers(monkeypatch):
    """One sweep, with a worker that takes each task at once."""
    monkeypatch.setattr(Task, "send", lambda task, game: work(f"/games/{game}"))
    return sweep.sweep


def test_a_bot_plays_for_an_absent_player_who_reads_but_does_not_return(ada, bob, clock):
    game = seat([ada, bob], HANDS, draw=PILE)
    for _ in range(4):
        clock.advance(days=3)
        ada.get(game)
        work(game)
        bob.move(game, "draw")

    assert [move["by"] for move in ada.get(f"{game}/moves")["results"][::2]] == ["timer"] * 3 + [
        "bot"
    ]
    assert (ada.get(game)["seats"][0]["state"], notices(ada)[-1]) == ("away", "seat_away")
    assert ada.get("/games?my_turn=true")["results"] == []
    assert ada.call("POST", f"{game}/moves", {"type": "draw"}).refusal == (409, "seat_away")

    back = ada.post(f"{game}/moves", ada.get(game)["me"]["legal_moves"][0])["game"]
    work(game)
    assert (back["seats"][0]["state"], back["turn"]) == ("playing", 0) and ada.get(game) == back

    ada.move(game, "draw")
    ada.move(game, "resign")
    draws = [it for it in ada.get(f"{game}/transcript").splitlines() if "ada draws y" in it]
    assert [it.endswith("(by a stand-in)") for it in draws] == [False] * 3 + [True, False]


def test_a_vacation_stops_the_clock_only_in_games_that_permit_it(ada, bob, clock):
    kind, strict = seat([ada, bob], HANDS, rules={"vacations": True}), seat([ada, bob], HANDS)
    assert ada.post("/me/vacation", {"days": 10}) == {
        "until": "2027-01-11T10:00:00Z",
        "days_left": 20,
        "stops": [str(id_of(kind))],
        "does_not_stop": [str(id_of(strict))],
    }
    joined = seat([bob, ada], HANDS, rules={"vacations": True}, position={"turn": 1})

    deadlines = [ada.get(game)["turn_deadline"][:10] for game in (kind, joined, strict)]
    assert deadlines == ["2027-01-14", "2027-01-14", "2027-01-04"]
    assert ada.call("POST", "/me/vacation", {"days": 1}).refusal == (409, "already_on_vacation")

    clock.advance(days=2, hours=1)
    assert ada.ok("DELETE", "/me/vacation").items() >= {"until": None, "days_left": 27}.items()
    assert ada.get(kind)["turn_deadline"] == "2027-01-06T11:00:00Z"
    assert "27 vacation days" in ada.call("POST", "/me/vacation", {"days": 28}).body["detail"]
    clock.advance(days=365)
    assert ada.get("/me/vacation")["days_left"] == 30


def test_a_day_of_vacation_is_counted_once_however_often_it_is_taken_up(ada, clock):
    def try_one():
        ada.post("/me/vacation", {"days": 1})
        clock.advance(minutes=3)
        return ada.ok("DELETE", "/me/vacation")["days_left"]

    assert [try_one() for _ in range(3)] == [29] * 3
    clock.advance(days=1)
    assert try_one() == 28
    # This one runs three minutes into a second day.
    assert ada.post("/me/vacation", {"days": 1})["days_left"] == 27


def test_a_vacation_covers_a_seat_that_is_taken_back_during_it(ada, bob, clock):
    game = seat([ada, bob], HANDS, draw=PILE, preset="slow")
    for _ in range(3):
        clock.advance(days=1)
        work(game)
        bob.move(game, "draw")
    assert ada.post("/me/vacation", {"days": 5})["stops"] == [str(id_of(game))]

    back = ada.post(f"{game}/moves", {"type": "come_back"}, key="k")
    assert [it["type"] for it in back["events"]] == ["player_back", "vacation_started"]
    assert back["game"] == ada.get(game) and back["game"]["turn_deadline"][:10] == "2027-01-10"
    assert ada.post(f"{game}/moves", {"type": "come_back"}, key="k") == back
    ada.move(game, "resign")
    assert ada.post(f"{game}/moves", {"type": "come_back"}, key="k") == back


def test_no_timer_fires_during_an_outage_and_deadlines_then_move_back(ada, bob, clock, run_workers):
    due = seat([ada, bob], HANDS, draw=PILE, rules={"turn_seconds": 3600})
    not_yet = seat([ada, bob], HANDS, draw=PILE)
    uptime.beat()
    clock.advance(minutes=10)
    clock.advance(hours=5, server_down=True)
    run_workers()
    assert (counts(ada.get(due)), notices(ada, due)) == ([2, 2], ["game_started", "your_turn"])

    uptime.beat()
    for _ in range(3):
        run_workers()

    assert ada.get(due)["turn_deadline"] == "2027-01-01T16:00:00Z"
    assert ada.get(not_yet)["turn_deadline"] == "2027-01-04T15:00:00Z"
    outages = [event for event in ada.events(due) if event["type"] == "outage"]
    assert [(event["by"], event["seconds"]) for event in outages] == [("system", 5 * 3600)]


def test_an_outage_is_made_up_for_even_if_the_timer_comes_first_but_only_once(ada, bob, clock):
    game = seat([ada, bob], HANDS, draw=PILE, rules={"turn_seconds": 60})
    uptime.beat()
    clock.advance(hours=1, server_down=True)
    uptime.beat()
    for seconds, cards in ((59, [2, 2]), (1, [3, 2]), (60, [3, 3])):
        clock.advance(seconds=seconds)
        work(game)
        assert counts(ada.get(game)) == cards


def test_the_server_draws_for_a_player_who_asked_and_tells_them_only_of_real_choices(
    ada, bob, clock
):
    game = seat([ada, bob], ["red-1 red-2 red-3", "blue-5"], draw="yellow-5 red-9")
    assert bob.post(f"{game}/forced-moves", {"mode": "draw"})["seats"][1]["forced_moves"] == "draw"
    ada.move(game, "play", "red-1")
    work(game)
    assert (ada.get(game)["turn"], ada.events(game)[-1]["by"]) == (0, "system")
    assert notices(bob) == ["game_started"]

    ada.move(game, "play", "red-2")
    work(game)
    assert counts(ada.get(game)) == [1, 2], "Bob has ten seconds in which to catch Ada"
    clock.advance(seconds=10)
    work(game)
    assert (bob.get(game)["phase"], notices(bob)[-1]) == ("drawn", "your_turn")

    bob.move(game, "resign")
    assert "bob draws yellow-5. (forced move)\n" in ada.get(f"{game}/transcript")


@pytest.mark.long
def test_thirty_days_with_an_absent_player_a_vacation_and_an_outage(
    nobody, ada, bob, cat, clock, run_workers, monkeypatch
):
    monkeypatch.setattr("games.store.writing.secrets.token_bytes", lambda size: bytes(size))
    monkeypatch.setattr("games.store.writing.uuid4", lambda: id_of("/" + "1" * 32))
    random = Random(0)
    monkeypatch.setattr(bot_turns, "Random", lambda: random)
    dan = nobody.sign_up("dan")
    rules = {"turn_seconds": 20 * 3600, "vacations": True, "target_score": 150}
    game = seat([ada, bob, cat, dan], rules=rules)
    uptime.beat()
    # Hours that each takes to answer. Cat waits for her reminder, and Dan never comes.
    pace, waited, hours = {0: (ada, 1), 1: (bob, 2), 2: (cat, 17)}, Counter(), 0
    outage_at, vacation_at = 24 * 12, 24 * 5

    while (view := ada.get(game))["status"] == "active":
        down = hours == outage_at
        clock.advance(hours=48 if down else 1, server_down=down)
        hours += 48 if down else 1
        run_workers()
        uptime.beat()
        run_workers()
        if hours == vacation_at:
            bob.post("/me/vacation", {"days": 4})
        view = ada.get(game)
        waited[view["turn_id"]] += 1
        user, slowness = pace.get(view["turn"], (None, 0))
        if user and view["seats"][view["turn"]]["state"] == "playing":
            while waited[view["turn_id"]] >= slowness and (
                moves := user.get(game)["me"]["legal_moves"]
            ):
                user.post(f"{game}/moves", {**moves[0], "uno": True})

    assert view["end_reason"] == "target_score" and timedelta(hours=hours) >= timedelta(days=30)
    told = Counter((event["type"], event.get("seat")) for event in ada.events(game))
    assert {key: n for key, n in told.items() if key[0] == "turn_timed_out"} == {
        ("turn_timed_out", 3): 3
    }
    for once in (
        ("player_away", 3),
        ("vacation_started", 1),
        ("vacation_ended", 1),
        ("outage", None),
    ):
        assert told[once] == 1
    reminders = list(
        Notice.objects.filter(type="deadline_near").values_list("player__username", "turn")
    )
    assert len(set(reminders)) == len(reminders)
    assert notices(dan).count("deadline_near") == 3 and notices(cat).count("deadline_near") > 20
    assert "deadline_near" not in notices(ada) + notices(bob)
    assert verify(ada.get(f"{game}/record")).winners == view["winners"]
