"""While no move can be made, no clock runs against a player."""

import threading
import time
from datetime import datetime

import psycopg
import pytest
from django.db import OperationalError, connection

from games.audit.verify import verify
from games.evidence.stored_games import fault_in
from games.play.due import sweep, timers, uptime
from games.play.models import Heartbeat, Outage, Stall
from games.store.signing import published_keys
from players import limits
from tests.support.api import counts, id_of, run_task, seat, work
from unoserver.database import base, readiness
from unoserver.tasks import Task

HANDS = ["red-1 red-2", "red-4 blue-5 blue-6"]
PILE = "yellow-2 yellow-3 yellow-4 yellow-5 yellow-6 yellow-8"


@pytest.fixture
def workers(monkeypatch):
    monkeypatch.setattr(Task, "send", run_task)
    return lambda: [sweep.sweep() for _ in range(2)]


def timeouts(user, game):
    return sum(event["type"] == "turn_timed_out" for event in user.events(game))


def times_out_after(seconds, user, game, clock, workers):
    clock.advance(seconds=seconds - 0.5)
    workers()
    early = timeouts(user, game)
    clock.advance(seconds=0.5)
    workers()
    return (early, timeouts(user, game)) == (0, 1)


@pytest.mark.thorough
@pytest.mark.parametrize("gap", [2, 7, 9])
@pytest.mark.parametrize("left", [1, 3])
def test_a_brief_outage_is_made_up_for_only_to_a_timer_that_it_would_have_cost(
    ada, bob, clock, workers, monkeypatch, gap, left
):
    # With a stopped clock, a worker would wait in vain for the next heartbeat.
    monkeypatch.setattr(timers, "_LONGEST_WAIT_SECONDS", 0)
    game = seat([ada, bob], HANDS, draw=PILE, rules={"turn_seconds": 20})
    other = seat([ada, bob], HANDS, draw=PILE, rules={"turn_seconds": 3600})
    seq = ada.get(other)["seq"]
    uptime.beat()
    clock.advance(seconds=20 - left)
    workers()
    # The worker and the scheduler go on, and the first of these is before a beat is missed.
    for seconds in (1, gap - 1):
        clock.advance(seconds=seconds, server_down=True)
        workers()
    uptime.beat()
    workers()
    assert times_out_after(left, ada, game, clock, workers)
    clock.advance(seconds=3000)
    workers()
    assert ada.get(other)["seq"] == seq


def test_the_next_beat_is_when_a_game_falls_due(ada, bob, clock):
    assert uptime.beat() == 1
    seat([ada, bob], HANDS, draw=PILE, rules={"turn_seconds": 1})
    assert uptime.beat() == 0.8


@pytest.mark.parametrize("fault", [None, "overload", "full disk"])
def test_a_process_beats_only_while_it_could_take_a_move(db, monkeypatch, fault):
    def full():
        raise OperationalError("No space left on device")

    stop = threading.Event()
    monkeypatch.setattr(stop, "wait", lambda seconds: stop.set())
    monkeypatch.setattr(uptime, "close_old_connections", lambda: None)
    if fault == "full disk":
        monkeypatch.setattr(readiness, "check", full)
    uptime.keep_beating(stop, lambda: time.monotonic() - (0 if fault == "overload" else 60))
    assert Heartbeat.objects.exists() == (fault is None)


@pytest.mark.parametrize("fault", ["temp_file_limit = 0", "transaction_read_only = on"])
def test_it_is_not_ready_if_it_could_not_store_a_move(client, db, fault):
    assert client.get("/readyz").status_code == 200
    connection.cursor().execute(f"SET LOCAL {fault}")
    assert client.get("/readyz").status_code == 503


@pytest.mark.parametrize(("version", "caught_at_once"), [(2, False), (1, True)])
def test_from_version_2_an_outage_gives_back_the_time_to_call_uno(
    ada, bob, clock, workers, monkeypatch, version, caught_at_once
):
    monkeypatch.setattr("games.engine.versions.RULES_VERSION", version)
    people = seat([ada, bob], HANDS, draw=PILE, rules={"uno_grace_seconds": 5})
    with_bot = seat([ada], HANDS, draw=PILE, bots=["medium"])
    uptime.beat()
    for game in (people, with_bot):
        ada.move(game, "play", "red-1")
    clock.advance(seconds=60, server_down=True)
    uptime.beat()

    catch = bob.call("POST", f"{people}/moves", {"type": "catch_uno"})
    work(with_bot)
    assert (catch.status == 201) == (counts(ada.get(with_bot))[0] == 5) == caught_at_once
    if not caught_at_once:
        assert catch.refusal == (409, "catch_too_early")
        work(people)
        clock.advance(seconds=10)
        bob.move(people, "catch_uno")
        work(with_bot)
        assert counts(ada.get(with_bot))[0] == 5


@pytest.mark.parametrize("days", [1, -1])
def test_timers_go_on_after_the_clock_was_wrong_for_a_while(ada, bob, clock, workers, days):
    old = seat([ada, bob], HANDS, draw=PILE, rules={"turn_seconds": 60})
    uptime.beat()
    for step in (days, -days):
        clock.advance(days=step, server_down=True)
        workers()
        uptime.beat()
        workers()
    assert times_out_after(60, ada, old, clock, workers)
    new = seat([ada, bob], HANDS, draw=PILE, rules={"turn_seconds": 20})
    assert times_out_after(20, ada, new, clock, workers)

    assert "clock_set_back" in [event["type"] for event in ada.events(old)]
    assert fault_in(id_of(old), published_keys()) is None
    ada.move(old, "resign")
    verify(ada.get(f"{old}/record"))


def test_a_move_just_after_the_clock_is_set_back_gives_the_next_player_a_whole_turn(
    ada, bob, clock, workers
):
    game = seat([ada, bob], ["red-1 red-2 red-3", "red-4"], draw=PILE, rules={"turn_seconds": 60})
    clock.advance(days=-1)
    ada.move(game, "play", "red-1")
    workers()
    assert times_out_after(60, ada, game, clock, workers)


def test_a_clock_that_is_set_back_shortens_no_vacation(ada, bob, clock, workers):
    game = seat([ada, bob], HANDS, rules={"turn_seconds": 60, "vacations": True})
    until = datetime.fromisoformat(ada.post("/me/vacation", {"days": 2})["until"])
    seq = ada.get(game)["seq"]
    clock.advance(days=-1)
    work(game)
    assert ada.get(game)["seq"] == seq + 1
    assert (datetime.fromisoformat(ada.get(game)["turn_deadline"]) - until).total_seconds() == 60


def test_a_rate_that_was_used_up_while_the_clock_was_ahead_is_free_again(clock):
    once_a_minute = limits.Rate("things", 1, 60)
    limits.count(once_a_minute, "ada")
    clock.advance(days=-1)
    limits.count(once_a_minute, "ada")
    with pytest.raises(limits.RateLimited):
        limits.count(once_a_minute, "ada")


@pytest.mark.django_db(transaction=True)
def test_a_locked_game_is_skipped_and_gets_back_the_time_that_it_lost(
    ada, bob, clock, workers, postgres_url, monkeypatch
):
    stuck, other = (seat([ada, bob], HANDS, draw=PILE, rules={"turn_seconds": 20}) for _ in "12")
    monkeypatch.setattr(base.DatabaseWrapper, "in_role", True)
    monkeypatch.setattr(base, "LOCK_SECONDS", 0.05)
    connection.close()
    with psycopg.connect(postgres_url, dbname=connection.settings_dict["NAME"]) as holder:
        holder.execute("SELECT FROM games_game WHERE id = %s FOR NO KEY UPDATE", [id_of(stuck)])
        clock.advance(seconds=5)
        for _ in range(2):
            assert ada.call("POST", f"{stuck}/moves", {"type": "draw"}).refusal == (
                503,
                "unavailable",
            )
        clock.advance(seconds=30)
        workers()
        work(stuck)
        assert (timeouts(ada, stuck), timeouts(ada, other)) == (0, 1)
    connection.close()
    monkeypatch.setattr(base.DatabaseWrapper, "in_role", False)

    workers()
    assert Stall.objects.get().ended_at and not Outage.objects.exists()
    assert times_out_after(15, ada, stuck, clock, workers)
