"""The docs' Caddy configuration, with only the names and ports changed, and no setting for it."""

import re
import socket
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from httpx_sse import connect_sse

from players.limits import CODE_GUESSES
from tests.support.api import seat
from tests.support.caddy import running_caddy
from tests.support.cluster import needs
from tests.support.server import Server, eventually
from unoserver.local.postgres import free_port

pytestmark = needs("caddy")

PAGE = (Path(__file__).parents[2] / "docs/operators/install.md").read_text()
CADDYFILE = re.search(r"```caddyfile\n(.*?)```", PAGE, re.S)[1]
NAME = "uno.example.org"
HANDS = ["red-1 red-2 red-3 red-4", "red-5 red-6 red-8 red-9"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), UNO_METRICS_TOKEN="ours") as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture(scope="module")
def client(server, tmp_path_factory):
    """Makes clients that reach the server through Caddy, and verify its certificate."""
    port = free_port()
    caddyfile = CADDYFILE.replace(NAME, f"localhost:{port}").replace(":8000", f":{server.port}")
    with ExitStack() as stack:
        trust = stack.enter_context(
            running_caddy(tmp_path_factory.mktemp("caddy"), caddyfile, port)
        )

        def client(user=None, address="127.0.0.1", http2=False):
            made = httpx.Client(
                base_url=f"https://localhost:{port}/api/v1",
                headers={"Authorization": f"Bearer {user.token}"} if user else {},
                transport=httpx.HTTPTransport(trust, local_address=address, http2=http2),
                trust_env=False,
                timeout=30,
            )
            return stack.enter_context(made)

        yield client


def open_streams(server):
    headers = {"Authorization": "Bearer ours"}
    metrics = httpx.get(f"{server.url}/metrics", headers=headers, trust_env=False).text
    return float(re.search(r'uno_open_answers{kind="streams"} (.*)', metrics)[1])


@pytest.mark.parametrize("version", ["HTTP/1.1", "HTTP/2"])
def test_a_library_reads_a_game_live_and_resumes(server, client, version):
    ada, bob = server.guest(), server.guest()
    game, heard = seat([ada, bob], HANDS), []
    http, path = client(bob, http2=version == "HTTP/2"), f"{game}/stream?after=-1"

    def hear(messages):
        # This library gives a comment as a message with no data.
        message = next(it for it in messages if it.data)
        heard.extend(message.json()["events"])
        assert heard == bob.events(game)
        return message.id

    with connect_sse(http, "GET", path) as source:
        assert source.response.http_version == version
        messages = source.iter_sse()
        hear(messages)
        # Each move waits for the last to be heard, so a proxy that buffered would never finish.
        for user, card in ((ada, "red-1"), (bob, "red-5")):
            user.move(game, "play", card)
            last_id = hear(messages)
        assert open_streams(server) == 1
    http.close()
    eventually(lambda: open_streams(server) == 0)

    ada.move(game, "play", "red-2")
    http = client(bob, http2=version == "HTTP/2")
    with connect_sse(http, "GET", path, headers={"Last-Event-ID": last_id}) as source:
        messages = source.iter_sse()
        hear(messages)
        bob.move(game, "play", "red-6")
        hear(messages)
    http.close()
    eventually(lambda: open_streams(server) == 0)


def test_links_use_https(server, client):
    ada = server.guest()
    games = {ada.create(seats=2) for _ in range(2)}
    http = client(ada)
    first = http.get("/games?limit=1", headers={"X-Forwarded-Proto": "http"}).json()
    assert first["next"].startswith(f"{http.base_url}games?") and http.base_url.scheme == "https"
    second = http.get(first["next"]).json()
    assert {f"/games/{page['results'][0]['id']}" for page in (first, second)} == games


def test_the_admins_sign_in_passes_its_check_of_the_origin_and_has_a_secure_cookie(client):
    http = client()
    page = http.get(http.base_url.join("/admin/login/"))
    assert "Secure" in page.headers["Set-Cookie"]
    form = {"csrfmiddlewaretoken": page.cookies["csrftoken"], "username": "a", "password": "b"}
    origin = {"Origin": str(page.url.join("/")).rstrip("/")}
    assert "Please enter the correct" in http.post(page.url, data=form, headers=origin).text


def test_rates_count_the_clients_address_and_not_the_one_that_it_claims(client):
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.2", 0))
        except OSError:
            pytest.skip("needs a second loopback address")

    def guess(http, claim):
        headers = {"X-Forwarded-For": claim}
        return http.post("/email-confirmations", json={"code": "no"}, headers=headers).status_code

    guesser = client(address="127.0.0.2")
    statuses = [guess(guesser, f"192.0.2.{number}") for number in range(CODE_GUESSES.most + 1)]
    assert statuses == [400] * CODE_GUESSES.most + [429]
    assert guess(client(), "127.0.0.2") == 400
