"""A role on a database that is newer than itself, or not yet migrated."""

import pytest
from django.db import connection

from games.play.due.tasks import TIMERS_TASK
from games.store.models import Game
from tests.support.api import id_of, run_task, seat
from unoserver import scheduler
from unoserver.database import base, readiness

CHANGES = {
    "later release": "INSERT INTO django_migrations (app, name, applied) "
    "VALUES ('games', '9999_new', now())",
    "not yet migrated": "DELETE FROM django_migrations WHERE name = '0009_last_likenesses'",
}


@pytest.fixture
def role(monkeypatch):
    monkeypatch.setattr(base.DatabaseWrapper, "in_role", True)
    monkeypatch.setattr(readiness, "_TRUSTED_SECONDS", 0)
    monkeypatch.setattr(readiness, "require_version", readiness._Watch().require_version)


@pytest.mark.parametrize("cause", CHANGES)
def test_it_says_so_and_takes_no_move_until_they_match(
    ada, bob, clock, client, role, caplog, cause
):
    game = seat([ada, bob], ["red-1 red-2", "red-3 red-4"], draw="blue-1 blue-2")
    seq, point = ada.get(game)["seq"], connection.savepoint()
    connection.cursor().execute(CHANGES[cause])
    clock.advance(days=3)

    move = ada.call("POST", f"{game}/moves", {"type": "draw"})
    assert move.refusal == (503, "unavailable") and cause in move.body["detail"]
    assert cause in client.get("/readyz").json()["detail"]
    run_task(TIMERS_TASK, str(id_of(game)))
    assert scheduler._attempt(lambda: pytest.fail("a job ran")) is None
    assert [cause in it.message for it in caplog.records if it.name == readiness.__name__] == [True]
    assert Game.objects.get().seq == seq

    connection.savepoint_rollback(point)
    assert client.get("/readyz").status_code == 200
    ada.move(game, "draw")


def test_the_migrations_of_a_feature_that_was_left_out_do_not_count(db):
    connection.cursor().execute(CHANGES["later release"].replace("'games'", "'left_out'"))
    assert readiness.check_version() is None
