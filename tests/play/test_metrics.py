import json
from importlib.metadata import version

import pytest
from prometheus_client.parser import text_string_to_metric_families

from games.play.due import sweep, uptime
from games.store.models import Hand
from tests.support.api import id_of, run_task, seat, work
from unoserver.logs import JsonLines
from unoserver.tasks import Task

HANDS = ["red-1 red-2 red-3", "red-4 blue-5 blue-6"]


@pytest.fixture
def metrics(client, settings):
    settings.UNO_METRICS_TOKEN = "scraper"

    def read():
        text = client.get("/metrics", headers={"Authorization": "Bearer scraper"}).text
        samples = [
            sample for family in text_string_to_metric_families(text) for sample in family.samples
        ]
        return {" ".join([it.name, *it.labels.values()]): it.value for it in samples}

    return read


def test_metrics_are_closed_to_everyone_else(client, ada, metrics):
    for header in ("", "Bearer ", f"Bearer {ada.token}"):
        assert client.get("/metrics", headers={"Authorization": header}).status_code == 404


def test_moves_queues_and_lateness_are_measured(ada, bob, clock, metrics):
    game, before = seat([ada, bob], HANDS), metrics()
    ada.move(game, "play", "red-1")
    clock.advance(days=3, seconds=2)
    assert metrics()["uno_queue_depth games"] == 1
    work(game)

    after = metrics()
    assert after["uno_move_seconds_count"] == before["uno_move_seconds_count"] + 1
    late = [after[f"uno_timer_lateness_seconds_{it}"] for it in ("bucket 1.0", "bucket 5.0", "sum")]
    assert (late, after["uno_queue_depth games"]) == ([0, 1, 2], 0)


def test_a_game_that_keeps_failing_is_reported_and_holds_up_no_other(
    ada, clock, metrics, monkeypatch, caplog
):
    broken, sound = (seat([ada], HANDS, bots=["easy"]) for _ in range(2))
    for game in (broken, sound):
        ada.move(game, "play", "red-1")
    Hand.objects.filter(game=id_of(broken), seat=1).update(cards=["secret-card"])
    monkeypatch.setattr(Task, "send", run_task)

    for _ in range(5):
        clock.advance(seconds=60)
        sweep.sweep()

    assert (ada.get(sound)["top_card"], metrics()["uno_failing_games"]) == ("red-4", 1)
    lines = [
        JsonLines().format(record) for record in caplog.records if record.name == "games.play.jobs"
    ]
    assert len(lines) == 5 and str(id_of(broken)) in json.loads(lines[0])["message"]
    assert json.loads(lines[0])["stack"] and "secret-card" not in lines[0]
    (said,) = [it for it in caplog.records if it.name == "games.play.due.failing"]
    assert str(id_of(broken)) in said.message and "its next step fails" in said.message


@pytest.mark.parametrize(
    ("server_down", "cause"), [(True, "no web process"), (False, "no worker has saved")]
)
def test_a_game_that_fails_with_no_error_is_named_too(
    ada, bob, clock, metrics, monkeypatch, caplog, server_down, cause
):
    game = seat([ada, bob], HANDS, rules={"turn_seconds": 1})
    uptime.beat()
    monkeypatch.setattr(Task, "send", lambda *task: None)
    for _ in range(6):
        clock.advance(seconds=60, server_down=server_down)
        sweep.sweep()
    (said,) = caplog.messages
    assert metrics()["uno_failing_games"] == 1 and str(id_of(game)) in said and cause in said


def test_the_release_and_the_databases_size_are_shown(db, metrics):
    shown = metrics()
    assert shown[f"uno_info {version('uno-game-server')}"] == 1
    assert shown["uno_database_bytes"] > 2**20 and shown["uno_last_backup_timestamp_seconds"] == 0


def test_players_games_and_moves_are_counted(ada, bob, clock, metrics):
    game, before = seat([ada, bob], HANDS), metrics()
    ada.create(seats=2)
    ada.move(game, "play", "red-1")
    ada.call("POST", f"{game}/moves", {"type": "draw"})
    clock.advance(minutes=7)
    now = metrics()
    assert [now[it] for it in ("uno_players", "uno_games active", "uno_games waiting")] == [2, 1, 1]
    assert now["uno_moves_total"] == before["uno_moves_total"] + 1
