"""Timers that fall due together are fired together, and one game's trouble is only its own."""

from datetime import timedelta

import psycopg
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.play.due import rush, timers
from games.play.models import Stall
from games.store import writing
from games.store.models.counters import counter_totals
from games.store.snapshots import load_many
from tests.support.api import id_of, seat
from tests.support.clock import START

HANDS = ["red-1 red-2 red-3", "red-4 red-5 red-6"]


def tables(count, *people, **rules):
    return [seat(people, HANDS, rules={"turn_seconds": 60, **rules}) for _ in range(count)]


def happened(player, game):
    return [move["type"] for move in player.get(f"{game}/moves")["results"]]


def test_more_timers_take_no_more_statements(ada, bob, clock):
    def statements(games):
        with CaptureQueriesContext(connection) as sent:
            assert rush.fire_timers(list(map(id_of, games))) == []
        return len(sent)

    games = tables(8, ada, bob)
    clock.advance(seconds=63)
    assert statements(games[:2]) == statements(games[2:])
    assert [happened(ada, game) for game in games] == [["timeout"]] * 8
    assert (counter_totals()["late 5.0"], counter_totals()["late sum"]) == (8, 24)
    assert len([it for it in bob.get("/me/inbox")["results"] if it["type"] == "your_turn"]) == 8
    # A task that is repeated finds nothing to do.
    assert statements(games) and happened(ada, games[0]) == ["timeout"]


def test_each_game_has_its_own_lost_time(ada, bob, clock):
    _, was_stalled, is_stalled = games = tables(3, ada, bob)
    Stall.objects.create(game_id=id_of(is_stalled), started_at=START)
    Stall.objects.create(
        game_id=id_of(was_stalled), started_at=START, ended_at=START + timedelta(seconds=30)
    )
    clock.advance(seconds=61)
    assert id_of(is_stalled) in rush.fire_timers(list(map(id_of, games)))
    assert [happened(ada, game) for game in games] == [["timeout"], [], []]
    assert [ada.get(game)["turn_deadline"][-6:] for game in games[1:]] == ["01:30Z", "01:00Z"]


def test_a_game_that_would_end_is_left_for_its_lock(ada, bob, clock):
    (plain,), (ending,) = (
        tables(1, ada, bob),
        tables(1, ada, bob, time_limit_seconds=60, turn_seconds=600),
    )
    clock.advance(seconds=61)
    assert rush.fire_timers([id_of(plain), id_of(ending)]) == [id_of(ending)]
    assert ada.get(ending)["status"] == "active"


def due_commands(games):
    return [(it, timers.due_timer(it)) for it in load_many(list(map(id_of, games)))]


def test_a_game_that_has_changed_since_it_was_read_is_not_saved(ada, bob, clock):
    moved, plain = games = tables(2, ada, bob)
    clock.advance(seconds=61)
    due = due_commands(games)
    ada.move(moved, "resign")
    assert [it.id for it in writing.carry_out_together(due)] == [id_of(plain)]
    assert [happened(ada, game) for game in games] == [["resign"], ["timeout"]]


@pytest.mark.django_db(transaction=True)
def test_a_game_that_is_locked_is_not_waited_for(ada, bob, clock):
    locked, _ = games = tables(2, ada, bob)
    clock.advance(seconds=61)
    with psycopg.connect(**{**connection.get_connection_params(), "cursor_factory": None}) as other:
        other.execute("SELECT FROM games_game WHERE id = %s FOR UPDATE", [id_of(locked)])
        assert rush.fire_timers(list(map(id_of, games))) == [id_of(locked)]
    assert [happened(ada, game) for game in games] == [[], ["timeout"]]
