import json
import os
import signal
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait

import httpx
import pytest

from players import limits
from tests.support.api import OverHttp, User, seat
from tests.support.cluster import Cluster, needs
from tests.support.server import eventually, run
from unoserver.local.postgres import free_port

pytestmark = [needs("redis-server"), needs("pgbouncer")]

HANDS = ["red-1 red-2 red-3", "red-4 blue-5 blue-6"]
SETTINGS = {"UNO_LOG_LEVEL": "debug", "UNO_CORS_ORIGINS": "https://app.invalid/"}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    roles = ["web 1", "web 2", "worker", "scheduler"]
    with Cluster(tmp_path_factory.mktemp("cluster"), roles, pooled=True, **SETTINGS) as cluster:
        yield cluster


def health(cluster, role):
    return httpx.get(
        f"http://127.0.0.1:{cluster.health_ports[role]}/healthz", trust_env=False
    ).status_code


def guest(cluster):
    return User(OverHttp(cluster.urls[0])).sign_up()


def test_a_game_through_a_pooler_leaves_no_secret_in_the_log(cluster):
    ada = User(OverHttp(cluster.urls[0])).sign_up("ada", "my own password")
    game = seat([ada], HANDS, bots=["easy"])
    played = ada.post(
        f"{game}/moves", {"type": "play", "card": "red-1"}, headers={"X-Request-Id": "r-1"}
    )
    elsewhere = User(OverHttp(cluster.urls[1]), ada.token)
    assert elsewhere.get(f"{game}/events?after={played['game']['seq']}&wait=30")["events"]
    ended = ada.move(game, "resign")["game"]
    ada.get(f"/invites/{ended['invite_code']}")

    log = cluster.log.read_text()
    (line,) = [it for it in map(json.loads, log.splitlines()) if it["request_id"] == "r-1"]
    assert (line["message"], line["status"], line["route"][-6:]) == ("POST", 201, "/moves")
    secrets = [ada.token, "my own password", ended["seed"], ended["invite_code"], "blue-5", "red-2"]
    secrets += [
        cluster.settings["UNO_SIGNING_KEY"],
        cluster.database_url.split(":")[2].split("@")[0],
    ]
    assert [secret for secret in secrets if secret in log] == []


def test_thirty_quick_matches_at_once_on_two_processes_leave_one_table_unfilled(cluster):
    users = [User(OverHttp(cluster.urls[n % 2])).sign_up() for n in range(30)]
    together = threading.Barrier(30)

    def match(user):
        together.wait()
        return user.post("/quick-match", {"preset": "slow", "seats": 4})["id"]

    with ThreadPoolExecutor(30) as threads:
        tables = Counter(threads.map(match, users))
    assert sorted(tables.values()) == [2] + [4] * 7


def test_a_rate_holds_across_processes(cluster):
    users = [User(OverHttp(url), token) for token in [guest(cluster).token] for url in cluster.urls]
    tries = range(limits.INVITE_CODES.most + 2)
    statuses = [users[n % 2].call("GET", "/invites/guess").status for n in tries]
    assert statuses == [404] * limits.INVITE_CODES.most + [429, 429]


@pytest.mark.parametrize(
    ("origin", "allowed"), [("https://app.invalid", True), ("https://other.invalid", False)]
)
def test_cors_is_by_setting(cluster, origin, allowed):
    asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    headers = httpx.options(
        f"{cluster.urls[0]}/api/v1/games", headers=asking, trust_env=False
    ).headers
    for name in ("idempotency-key", "last-event-id", "x-request-id"):
        assert (name in headers.get("Access-Control-Allow-Headers", "")) == allowed


@pytest.mark.parametrize("fault", ["hung", pytest.param("down", marks=pytest.mark.long)])
def test_people_move_without_the_broker_and_bots_resume_when_it_is_back(cluster, fault):
    ada, broker = guest(cluster), cluster.parts["broker"]
    games = [seat([ada], HANDS, bots=["easy"]) for _ in range(3)]
    os.kill(broker.pid, signal.SIGSTOP) if fault == "hung" else cluster.kill("broker")

    for game in games:
        ada.move(game, "play", "red-1")
    assert {ada.get(game)["turn"] for game in games} == {1}
    if fault == "down":
        eventually(lambda: health(cluster, "worker") == 503)

    os.kill(broker.pid, signal.SIGCONT) if fault == "hung" else broker.start()
    eventually(lambda: {ada.get(game)["top_card"] for game in games} == {"red-4"}, 120)
    eventually(lambda: health(cluster, "worker") == health(cluster, "scheduler") == 200)


def test_the_deployment_check_is_clean_and_a_missing_key_stops_the_start(cluster):
    checked = run("manage", "check", "--deploy", "--fail-level", "WARNING", **cluster.settings)
    assert checked.returncode == 0, checked.stderr
    for role, name in (("web", "UNO_SECRET_KEY"), ("worker", "UNO_SIGNING_KEY")):
        refused = run(role, **{**cluster.settings, name: ""})
        assert (refused.returncode, f"{name} is not set" in refused.stderr) == (1, True)


@pytest.mark.parametrize("role", ["serve", "web", "scheduler"])
def test_a_pooler_with_no_direct_address_beside_it_stops_the_start(cluster, role, tmp_path):
    settings = {**cluster.settings, "UNO_LISTEN_DATABASE_URL": "", "UNO_DATA_DIR": str(tmp_path)}
    refused = run(role, *([] if role == "scheduler" else ["--port", free_port()]), **settings)
    assert (refused.returncode, "Set UNO_LISTEN_DATABASE_URL" in refused.stderr) == (1, True)


def test_each_role_stops_gracefully_and_without_a_database_the_answer_is_503(cluster):
    ada = guest(cluster)
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(ada.get, f"{ada.create(seats=2)}/events?after=0&wait=30")
        assert not wait([waiting], timeout=1).done
        for name in ("web 1", "worker", "scheduler"):
            cluster.parts[name].ask_to_stop()
        assert waiting.result()["events"] == []
    eventually(
        lambda: not any(cluster.parts[it].running for it in ("web 1", "worker", "scheduler"))
    )

    cluster.kill("pooler")
    assert User(OverHttp(cluster.urls[1]), ada.token).call("GET", "/games").refusal == (
        503,
        "unavailable",
    )
    statuses = [
        httpx.get(f"{cluster.urls[1]}/{it}", trust_env=False).status_code
        for it in ("healthz", "readyz")
    ]
    assert statuses == [200, 503]
