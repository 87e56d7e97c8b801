import stat

import psycopg
import pytest

from tests.support.api import seat
from tests.support.server import Server, eventually, run
from unoserver.local.postgres import free_port


def one_line_error(result):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_a_busy_port(server, tmp_path):
    result = run("serve", "--port", server.port, "--data-dir", tmp_path)
    assert f"port {server.port} is already in use" in one_line_error(result)


def test_a_data_folder_in_use(server):
    result = run("serve", "--port", free_port(), "--data-dir", server.data)
    assert f"{server.data} is in use" in one_line_error(result)


def test_a_data_folder_that_is_a_file(server):
    result = run("serve", "--port", free_port(), "--data-dir", server.log)
    assert f"cannot use {server.log}" in one_line_error(result)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"DATABASE_URL": "postgresql:///uno?host=/dev/null"}, "cannot prepare the database"),
        ({"DATABASE_URL": "sqlite:///uno.db"}, "DATABASE_URL must be"),
        ({"DATABASE_URL": "postgresql:///uno", "UNO_WEB_THREADS": "many"}, "UNO_WEB_THREADS must"),
        ({"DATABASE_URL": "postgresql:///uno", "CELERY_BROKER_URL": "x"}, "CELERY_BROKER_URL must"),
    ],
)
def test_a_setting_that_cannot_work(tmp_path, settings, named):
    result = run("serve", "--port", free_port(), "--data-dir", tmp_path, **settings)
    assert named in one_line_error(result)


def test_a_demo_with_no_server():
    assert "no server is ready" in one_line_error(run("demo", "--url", f"127.0.0.1:{free_port()}"))


def test_other_local_users_are_kept_out(server):
    with pytest.raises(psycopg.OperationalError, match="password"):
        psycopg.connect(server.database_url, password="a guess")
    for name in ("settings.json", "postgresql", "postgresql.log"):
        assert not (server.data / name).stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)


@pytest.mark.long
def test_an_outside_database_and_broker_are_used_instead(server, tmp_path):
    with server.cursor() as cursor:
        cursor.execute("CREATE USER outside PASSWORD 'a b@c'")
        for name in ("games", "tasks"):
            cursor.execute(f"CREATE DATABASE {name} OWNER outside")
    address = "outside:a%20b%40c@" + server.database_url.split("@")[1].split("/")[0]
    urls = {
        "DATABASE_URL": f"postgres://{address}/games",
        "CELERY_BROKER_URL": f"pgmq://{address}/tasks?sslmode=prefer",
    }

    with Server(tmp_path, **urls) as other:
        ada = other.guest()
        game = seat([ada], ["red-1 red-2 red-3", "red-4 blue-5 blue-6"], bots=["easy"])
        ada.move(game, "play", "red-1")
        eventually(lambda: ada.get(game)["top_card"] == "red-4")

    assert not (other.data / "postgresql").exists()
    with psycopg.connect(f"postgresql://{address}/tasks") as tasks:
        assert tasks.execute("SELECT total_messages > 0 FROM pgmq.metrics('people')").fetchone()[0]
