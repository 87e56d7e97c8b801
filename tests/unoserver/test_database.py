"""The connection's own behavior: what it does when it is killed, and while it waits for a lock."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest
from django.db import Error, OperationalError, close_old_connections, connection, transaction

from games.engine.moves import Move
from games.store import writing
from tests.support.api import id_of, seat
from tests.support.server import eventually
from unoserver.database import base, clock
from unoserver.database.prepared import rows

pytestmark = pytest.mark.django_db(transaction=True)

ROOT = Path(__file__).parents[2]


@pytest.fixture
def operator(postgres_url):
    with psycopg.connect(postgres_url, autocommit=True) as other:
        yield other


def kill_our_connection(operator):
    ((pid,),) = rows("SELECT pg_backend_pid()")
    operator.execute("SELECT pg_terminate_backend(%s, 5000)", [pid])
    return pid


def test_a_connection_that_was_killed_between_requests_fails_none(operator):
    killed = kill_our_connection(operator)
    close_old_connections()
    assert rows("SELECT pg_backend_pid()") != [(killed,)]


def test_one_that_is_killed_during_a_request_fails_only_that(operator):
    killed = kill_our_connection(operator)
    for _ in range(2):
        with pytest.raises(OperationalError):
            rows("SELECT pg_backend_pid()")
    close_old_connections()
    assert rows("SELECT pg_backend_pid()") != [(killed,)]


def test_whoever_waits_for_the_lock_gets_the_hands_and_the_time_of_after_the_wait(
    ada, bob, operator
):
    game = id_of(seat([ada, bob], ["red-1 red-2 red-3", "blue-1"]))
    blocked = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"

    def lock():
        try:
            with transaction.atomic():
                return writing.lock(game)
        finally:
            connection.close()

    for move, hand in ((None, "red-1 red-2 red-3"), (Move("play", "red-1"), "red-2 red-3")):
        with ThreadPoolExecutor(1) as thread, transaction.atomic():
            before, waiter = writing.lock(game), thread.submit(lock)
            eventually(lambda: operator.execute(blocked).fetchone()[0])
            if move:
                writing.carry_out(before, move, 0, "player")
            rows("SELECT pg_sleep(0.01)")
            released = clock.to_ms(clock.now())
        assert waiter.result().table.seats[0].hand == tuple(hand.split())
        assert waiter.result().now >= released


def test_a_process_that_freezes_loses_its_lock(ada, bob, postgres_url, monkeypatch):
    game = id_of(seat([ada, bob]))
    monkeypatch.setattr(base, "IDLE_TRANSACTION_LIMIT", "200ms")
    connection.close()
    with psycopg.connect(postgres_url, dbname=connection.settings_dict["NAME"]) as other:
        other.execute("SET lock_timeout = '20s'")
        with pytest.raises(Error), transaction.atomic():
            writing.lock(game)
            locked = other.execute("SELECT id FROM games_game FOR UPDATE").fetchall()
    connection.close()
    assert locked == [(game,)]
