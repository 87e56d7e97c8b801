"""The scheduler runs a job only while it has work, and finds that out in one statement."""

from math import inf

import pytest

from games.play.due.sweep import sweep
from games.play.models import Outage, Stall
from games.store.models import Game
from tests.support.api import id_of, seat
from tests.support.clock import START
from unoserver import scheduler
from unoserver.scheduler import Waiting


class Stop:
    """Stands in for both the signal to stop and the passing of time."""

    def __init__(self, monkeypatch, seconds):
        self.now, self._end = 0.0, seconds
        monkeypatch.setattr(scheduler, "monotonic", lambda: self.now)

    def wait(self, seconds):
        self.now += seconds
        return self.now >= self._end


@pytest.fixture
def no_jobs(monkeypatch):
    monkeypatch.setattr(scheduler, "_jobs", {})
    yield
    scheduler._look_statement.cache_clear()


def test_the_sweep_waits_for_a_games_time_a_stall_or_an_outage(ada, bob, clock):
    assert scheduler.seconds_until_due()[sweep] == inf
    game = seat([ada, bob], rules={"turn_seconds": 100})
    assert scheduler.seconds_until_due()[sweep] == 80

    for span in (Stall(game_id=id_of(game)), Outage(ended_at=START)):
        span.started_at = START
        span.save()
        assert scheduler.seconds_until_due()[sweep] == 0
        span.delete()


def test_a_job_runs_only_while_its_rows_are_due_and_keeps_its_pause(
    ada, bob, clock, no_jobs, monkeypatch
):
    seat([ada, bob], rules={"turn_seconds": 100})
    stop, runs, games = Stop(monkeypatch, 10), [], Game.objects.all()
    for name, waiting in {
        "later": [Waiting(games, until="due_at")],
        "none": [Waiting(games.filter(status__startswith="fin"))],
        "now": [Waiting(games, until="due_at"), Waiting(games)],
        "always": [],
    }.items():
        scheduler.job_for(*waiting)(lambda name=name: runs.append((name, stop.now)) or 4.0)
    scheduler.run(stop, lambda: None)
    assert [name for name, at in runs if at == 0] == ["later", "none", "now", "always"]
    assert runs[4:] == [(name, at) for at in (4, 8) for name in ("now", "always")]


def test_a_scheduler_is_not_healthy_while_a_job_fails(db, no_jobs, monkeypatch):
    stop, healthy_at = Stop(monkeypatch, 4), []
    monkeypatch.setattr(scheduler, "close_old_connections", lambda: None)
    scheduler.job(lambda: 1 / (stop.now >= 2))
    scheduler.run(stop, lambda: healthy_at.append(stop.now))
    assert healthy_at == [2, 3]


def test_a_job_that_is_prompt_names_the_rows_that_it_waits_for(db):
    """Or else each new feature would add to what an idle server costs."""
    unasked = [job for job, waiting in scheduler._jobs.items() if not waiting]
    assert unasked and [job.__name__ for job in unasked if job() < 60] == []
