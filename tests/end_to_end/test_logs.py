"""Every route is made to fail, and no secret may reach a role's log or PostgreSQL's."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import psycopg
import pytest

from tests.support.api import OverHttp, User, seat
from tests.support.mail import smtp_server
from tests.support.server import Server, eventually

ADDRESS, PASSWORD, CODE = "marked-address@example.org", "marked-password", "MARKEDCODE"
DEVICE, HAND = "marked-device-address", "yellow-skip yellow-reverse yellow-9"
# Without these nobody is signed in, and no route gets as far as its own work.
NEEDED = {"players_allowance", "players_token", "players_player", "django_migrations"}
BODIES = {
    "players": {"username": "eve", "password": PASSWORD},
    "tokens": {"username": "ada", "password": PASSWORD},
    "me": {"email": ADDRESS, "current_password": PASSWORD},
    "password-resets": {"email": ADDRESS},
    "email-confirmations": {"code": CODE},
    "push": {"channel": "fcm", "address": DEVICE},
    "games": {"seats": 2, "position": {"hands": [HAND.split(), ["red-1"]], "top_card": "red-7"}},
    "join": {"invite_code": CODE},
    "moves": {"type": "play", "card": "red-1"},
    "quick-match": {"preset": "slow", "seats": 2},
    "vacation": {"days": 1},
    "forced-moves": {"mode": "draw"},
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with smtp_server() as mail:
        settings = {
            "EMAIL_URL": f"smtp://127.0.0.1:{mail.port}",
            "UNO_LOG_LEVEL": "debug",
            "UNO_RATE_LIMITS": "off",
            # It is never read, since no device can be stored.
            "UNO_FCM_CREDENTIALS": os.devnull,
        }
        server = Server(tmp_path_factory.mktemp("server"), **settings)
        with server:
            yield server


@pytest.fixture(scope="module", autouse=True)
def as_postgres_comes(server):
    """Have PostgreSQL log as one does that `serve` has not started."""
    with server.cursor() as cursor:
        cursor.execute("ALTER DATABASE postgres SET log_min_error_statement = error")
        cursor.execute("ALTER DATABASE postgres SET log_error_verbosity = 'default'")
        cursor.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            "WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
    eventually(lambda: httpx.get(f"{server.url}/readyz", trust_env=False).is_success)


@contextmanager
def broken(server, spared, change, undo):
    with server.cursor() as cursor:
        cursor.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        tables = {name for (name,) in cursor} - spared
        for table in tables:
            cursor.execute(change.format(table))
        yield
        for table in tables:
            cursor.execute(undo.format(table))


def requests_for(server, game):
    schema = httpx.get(f"{server.url}/api/v1/schema?format=json", trust_env=False).json()
    for path, methods in schema["paths"].items():
        filled = re.sub(r"{\w*id}", game.rpartition("/")[2], path)
        for method in methods:
            body = BODIES.get(path.rpartition("/")[2], {})
            yield method.upper(), re.sub("{.*?}", CODE, filled), body
    yield from ((method, f"/unsubscribe/{CODE}", {}) for method in ("GET", "POST"))


def logs_of(server):
    return server.log.read_text() + (server.data / "postgresql.log").read_text()


def test_no_failure_puts_a_secret_in_a_log(server):
    ada = User(OverHttp(server.url)).sign_up("ada", PASSWORD)
    hands = [f"red-1 {HAND}", "red-2 red-3 red-4"]
    game = seat([ada], hands, bots=["easy"], rules={"turn_seconds": 2})
    invite_code = ada.get(game)["invite_code"]
    headers = {"Authorization": f"Bearer {ada.token}"}
    requests = list(requests_for(server, game))

    def walk():
        def status_of(request):
            method, path, body = request
            with http.stream(method, path, json=body) as answer:
                return answer.status_code

        with (
            httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=30) as http,
            ThreadPoolExecutor(2) as threads,
        ):
            return dict(
                zip((it[:2] for it in requests), threads.map(status_of, requests), strict=True)
            )

    # A broken constraint has PostgreSQL quote the whole row. The worker meets it at the timeout.
    constraint = "ALTER TABLE {} ADD CONSTRAINT broken CHECK (false) NOT VALID"
    spared = {"games_heartbeat", "games_outage", "games_game"}
    requests, every = [it for it in requests if it[0] != "DELETE"], requests
    with broken(server, spared, constraint, "ALTER TABLE {} DROP CONSTRAINT broken"):
        assert walk()["POST", "/api/v1/games"] == 500
        eventually(lambda: "The task for game" in server.log.read_text())
    requests = every
    for spared in (NEEDED, {"django_migrations"}):
        with broken(
            server, spared, "ALTER TABLE {0} RENAME TO {0}_", "ALTER TABLE {0}_ RENAME TO {0}"
        ):
            statuses = walk()
    # The rest need no database, or refuse the request before they ask it.
    assert len([it for it in statuses.values() if it != 500]) < 12 < len(statuses)

    with server.cursor() as cursor:
        (seed,) = cursor.execute("SELECT encode(seed, 'hex') FROM games_game").fetchone()
    secrets = [ada.token, PASSWORD, CODE, invite_code, seed[:24], ADDRESS, DEVICE, *HAND.split()]
    log = logs_of(server)
    assert "violates check constraint" in log
    assert [it for it in secrets if it.lower() in log.lower()] == []


def test_a_lock_that_times_out_is_a_503_and_is_logged_by_its_route(server):
    headers = {"Authorization": f"Bearer {server.guest().token}"}
    with psycopg.connect(server.database_url) as holder:
        holder.execute("LOCK games_mailsubscription, games_game")
        for path in (f"/api/v1/invites/{CODE}", f"/unsubscribe/{CODE}"):
            assert httpx.get(server.url + path, headers=headers, trust_env=False).status_code == 503
    lines = [json.loads(it) for it in server.log.read_text().splitlines() if it.startswith("{")]
    failed = [it["route"] for it in lines if it["level"] == "error" and it.get("status") == 503]
    assert "unsubscribe/<path:code>" in failed and any("invites/<" in it for it in failed)
    assert CODE not in logs_of(server)
