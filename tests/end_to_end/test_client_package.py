"""The client package, packed and installed as a developer would, and the guide's app on it."""

import json
import re
import shutil
import subprocess
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from itertools import count

import httpx
import pytest

from tests.client.schema_types import PACKAGE, ROOT
from tests.support.cluster import needs
from tests.support.receivers import Receiver
from tests.support.server import run

pytestmark = needs("npm")

(APP,) = re.findall(r"(?s)```ts\n(.*?)```", (ROOT / "docs/apps/mobile.md").read_text())
KILLED_AT_MOVE = 2


class DroppingNetwork(BaseHTTPRequestHandler):
    """Drops every fifth answer or message, and kills the app as it sends its second move."""

    def do_GET(self):
        network = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        network.received.append((self.path, key := self.headers.get("Idempotency-Key")))
        if self.path.endswith("/moves") and key not in network.moves:
            network.moves.append(key)
            if len(network.moves) == KILLED_AT_MOVE:
                network.app.kill()
                return
        headers = {**self.headers, "accept-encoding": "identity"}
        asking = network.upstream.stream(self.command, self.path, content=body, headers=headers)
        with suppress(httpx.HTTPError, OSError), asking as answer:
            if next(network.answers) % 5 == 0:
                return
            self.send_response(answer.status_code)
            self.send_header("Content-Type", answer.headers.get("Content-Type", ""))
            self.end_headers()
            for part in answer.iter_raw():
                if b"\ndata:" in part and next(network.messages) % 5 == 0:
                    return
                self.wfile.write(part)

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture
def network(server):
    with (
        Receiver(DroppingNetwork) as network,
        httpx.Client(base_url=server.url, trust_env=False, timeout=40) as network.upstream,
    ):
        network.answers, network.messages, network.moves = count(1), count(1), []
        yield network


def compile_app(folder, url):
    """Install the package in an empty folder, and compile the app and the wrong statements."""

    def succeed(*command):
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr

    (folder / "package.json").write_text('{"type": "module"}')
    succeed("npm", "pack", PACKAGE)
    succeed("npm", "install", "--offline", "--no-audit", *folder.glob("uno-game-client-*.tgz"))
    (folder / "app.ts").write_text(APP.replace("http://127.0.0.1:8000", url))
    shutil.copy(ROOT / "tests/client/wrong.ts", folder)
    for_node = ["--module", "nodenext", "--lib", "es2022", "--types", "node"]
    tsc = [ROOT / "node_modules/.bin/tsc", "--typeRoots", ROOT / "node_modules/@types"]
    succeed(*tsc, "--strict", *for_node, "app.ts", "wrong.ts")


def test_the_guides_app_plays_a_game_through_dropped_answers_and_a_restart(network, tmp_path):
    assert len(APP.splitlines()) < 40
    compile_app(tmp_path, network.url)

    def run_app(*options):
        network.app = subprocess.Popen(["node", *options, "app.js"], cwd=tmp_path)
        try:
            return network.app.wait(120), network.received[:]
        finally:
            network.app.kill()
            network.received.clear()

    status, asked = run_app("--import", ROOT / "tests/client/fetch-without-streams.mjs")
    assert status == -9 and not [path for path, _ in asked if "/stream" in path]
    status, asked = run_app()
    assert status == 0 and [path for path, _ in asked if "/stream" in path]
    assert network.moves[KILLED_AT_MOVE - 1] in [key for _, key in asked]

    checked = run(
        "verify", tmp_path / "record.json", "--receipts", tmp_path / "evidence.json", "--json"
    )
    (found,) = json.loads(checked.stdout)["records"]
    record = json.loads((tmp_path / "record.json").read_text())
    assert (checked.returncode, found["status"]) == (0, "finished")
    assert (found["kept_entropy_used"], found["could_choose"]) == (True, [])
    assert found["events_under_receipts"] == len(record["events"])
    assert not list(tmp_path.glob("uno.outbox.*[!~]"))
