"""Clients as mobile developers would make them."""

import importlib
import json
import re
import subprocess
import sys
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from random import Random

import httpx
import pytest

from games.audit.verify import verify
from tests.support.push_service import PushService
from tests.support.receivers import Receiver
from tests.support.server import environment

GUIDE = (Path(__file__).parents[2] / "docs/apps/mobile.md").read_text()
EXAMPLES = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)


def test_the_guides_examples_run(server):
    script = "\n".join(EXAMPLES).replace("http://127.0.0.1:8000", server.url)
    subprocess.run(
        [sys.executable, "-c", script], env=environment(no_proxy="*"), check=True, timeout=120
    )


def test_the_auditors_example_adds_entropy(server):
    page = (Path(__file__).parents[2] / "docs/auditors/README.md").read_text()
    (example,) = [it for it in re.findall(r"(?s)```sh\n(.*?)```", page) if "/entropy" in it]
    ada = server.guest()
    game = ada.post("/games", {"seats": 2})
    given = {"TOKEN": ada.token, "GAME": game["id"], "COMMITMENT": game["commitment"]}
    settings = environment(API=f"{server.url}/api/v1", no_proxy="*", **given)
    assert json.loads(subprocess.check_output(["sh", "-c", example], env=settings))["seats"][0][
        "entropy"
    ]


@pytest.mark.long
def test_a_generated_client_plays_a_whole_game(server, tmp_path, monkeypatch):
    (tmp_path / "schema.json").write_bytes(
        httpx.get(f"{server.url}/api/v1/schema", trust_env=False).content
    )
    (tmp_path / "config.json").write_text(json.dumps({"post_hooks": []}))
    options = "--path schema.json --config config.json --meta none --output-path generated"
    generator = [sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"]
    subprocess.run([*generator, *options.split()], cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    generated, models = map(importlib.import_module, ("generated", "generated.models"))

    def call(operation, *arguments, **options):
        return importlib.import_module(f"generated.api.{operation}").sync(
            *arguments, client=client, **options
        )

    client = generated.Client(server.url, httpx_args={"trust_env": False})
    token = call("players.create_player", body=models.NewPlayer()).token
    client = generated.AuthenticatedClient(server.url, token, httpx_args={"trust_env": False})
    rules = models.RuleChoices(target_score=100)
    game = call("games.create_game", body=models.NewGame(seats=3, bots=["medium"] * 2, rules=rules))
    while game.status == "active":
        if game.me.legal_moves:
            move = game.me.legal_moves[0]
            move.uno, move.expected_turn_id = True, game.turn_id
            game = call("play.make_move", game.id, body=move).game
        else:
            game = call("play.list_events", game.id, after=game.seq, wait=30, include="game").game

    assert (game.end_reason, game.last_round.scores[game.winners[0]] >= 100) == (
        "target_score",
        True,
    )
    assert call("play.make_move", game.id, body=models.Move("draw")).code == "game_not_active"
    assert verify(call("audit.get_record", game.id).to_dict()).winners == game.winners
    assert game.seats[game.winners[0]].place == 1 and game.updated_at >= game.last_move.at
    assert call("games.get_rematch", game.id).state == "possible"

    table = call("games.quick_match", body=models.QuickMatch("slow", 9, bots=True))
    overview = call("inbox.get_overview")
    assert table.rules.time_limit_seconds and [it.id for it in overview.games] == [table.id]
    assert table.id in [it.id for it in call("games.list_public_games").results]
    assert call("players.get_vacation").stops == [table.id]
    call("games.leave_game", table.id)
    changes = call("inbox.list_changes", cursor=overview.cursor, include="games")
    assert (changes.games, changes.gone) == ([], [table.id])

    options = call("inbox.get_notification_options")
    quiet = models.QuietHours("22:00", "07:30", "Europe/Berlin")
    wishes = {"types": [options.types[0].type_], "quiet_hours": quiet, "names": True}
    with PushService() as service:
        browser = service.subscribe(options.web_push_key)
        keys = models.WebPushKeys(**browser.keys)
        wanted = models.NewPushTarget("web", browser.endpoint, keys, **wishes, localized=True)
        assert call("inbox.set_push_target", body=wanted).quiet_hours == quiet
    refused = call("inbox.set_mail_subscription", body=models.NewMailSubscription(**wishes))
    assert "not set up" in refused.detail and not call("inbox.get_mail_subscription").subscribed


class Scripted(BaseHTTPRequestHandler):
    """Gives the server's `script` of (status, headers, body) in turn."""

    def do_GET(self):
        self.server.received.append(self.headers)
        status, headers, body = self.server.script.pop(0)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


def test_the_guides_client_waits_as_told_and_keeps_its_key_and_its_place(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    busy, stream = (503, {"Retry-After": "7"}, b""), {"Content-Type": "text/event-stream"}
    listening = next(it for it in EXAMPLES if "def listen" in it).split("\npages =")[0]
    with Receiver(Scripted) as fake:
        guide, pauses = {}, []
        exec(EXAMPLES[0].split("\ntoken =")[0].replace("http://127.0.0.1:8000", fake.url), guide)
        exec(listening, guide)
        guide["sleep"] = pauses.append

        fake.script = [busy, (408, {}, b""), (200, {}, b"1")]
        assert guide["call"]("POST", "/games") == 1
        assert len({sent["Idempotency-Key"] for sent in fake.received}) == 1

        cut_short = b":\n\nid: 4\ndata: 4\n\n:\n\nid: 5\ndata: 5"
        fake.script = [(200, stream, cut_short), busy, (401, {}, b"")]
        pages = guide["listen"]("/stream", 3)
        assert next(pages) == 4
        with pytest.raises(httpx.HTTPStatusError):
            next(pages)
    assert [sent["Last-Event-ID"] for sent in fake.received[3:]] == ["3", "4", "4"]
    assert [int(pause) for pause in pauses] == [7, 2, 1, 7]


class BadNetwork(BaseHTTPRequestHandler):
    """Drops, repeats or delays a fifth of requests, and drops or delays a fifth of answers."""

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        there = self.fault("request", ["dropped", "repeated", "repeated late", "delayed"])
        if there == "dropped":
            return
        if there.startswith("repeated"):
            again = threading.Timer(0.3 if there.endswith("late") else 0, self.forward, [body])
            self.server.repeats.append(again)
            again.start()
        answer = self.forward(body)
        if self.fault("answer", ["dropped", "delayed"]) != "dropped":
            self.send_response(answer.status_code)
            self.end_headers()
            self.wfile.write(answer.content)

    do_POST = do_GET

    def fault(self, what, kinds):
        random = self.server.random
        kind = random.choice(kinds) if random.random() < 0.2 else "none"
        self.server.faults[what, kind] += 1
        time.sleep(0.1 if kind == "delayed" else 0)
        return kind

    def forward(self, body):
        return self.server.upstream.request(
            self.command, self.path, content=body, headers=dict(self.headers)
        )

    def log_message(self, *arguments):
        pass


@pytest.fixture
def bad_network(server):
    with (
        Receiver(BadNetwork) as proxy,
        httpx.Client(base_url=server.url, trust_env=False, timeout=40) as upstream,
    ):
        proxy.upstream, proxy.random, proxy.faults, proxy.repeats = (
            upstream,
            Random(1),
            Counter(),
            [],
        )
        yield proxy
        for repeat in proxy.repeats:
            repeat.join()


def test_the_guides_client_loses_and_doubles_no_move_on_a_bad_network(bad_network, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    guide = {}
    exec(EXAMPLES[0].replace("http://127.0.0.1:8000", bad_network.url), guide)
    guide["sleep"], call = lambda seconds: None, guide["call"]

    made = []
    while len(made) < 60:
        body = {"seats": 2, "bots": ["medium"], "rules": {"target_score": 100}}
        game, mine = call("POST", "/games", body), []
        path = f"/games/{game['id']}"
        while game["status"] == "active":
            if game["me"]["legal_moves"]:
                # With no guard, so that the idempotency key alone has to keep a move single.
                answer = call(
                    "POST", f"{path}/moves", {**game["me"]["legal_moves"][0], "uno": True}
                )
                game = answer["game"]
                mine.append(answer["events"][0]["seq"])
            else:
                game = call("GET", f"{path}/events?after={game['seq']}&wait=5&include=game")["game"]
        record = call("GET", f"{path}/record")
        assert [move["seq"] for move in record["moves"][1:] if move["by"] == "player"] == mine
        assert verify(record).status == "finished"
        made += mine

    assert len(bad_network.faults) == 8
    assert call("GET", "/games?status=active")["results"] == []
