"""A rolling upgrade: 0.1.0's processes serve beside these, on one migrated database."""

from contextlib import suppress
from itertools import cycle

import httpx
import pytest

from games.audit.verify import verify
from tests.support import old_release
from tests.support.api import OverHttp, User, seat
from tests.support.server import Server, environment, eventually, run
from unoserver.local.child import Child
from unoserver.local.postgres import free_port


@pytest.fixture(scope="module")
def both(old_source, tmp_path_factory):
    """This code's whole service, and the address of a web process of 0.1.0, with its worker."""
    with Server(
        tmp_path_factory.mktemp("upgrade"), UNO_UPGRADING="on", UNO_BOT_PATIENCE_SECONDS="0"
    ) as server:
        port = free_port()
        settings = environment(
            PYTHONPATH=str(old_source), UNO_DATA_DIR=str(server.data), **server.settings
        )
        roles = [("web", "--port", port), ("worker",), ("scheduler",)]
        children = [Child(old_release.command(*role), env=settings) for role in roles]
        url = f"http://127.0.0.1:{port}"

        def ready():
            with suppress(httpx.TransportError):
                return httpx.get(f"{url}/readyz", trust_env=False).is_success

        try:
            eventually(ready)
            yield server, url
        finally:
            for child in children:
                child.ask_to_stop()
            for child in children:
                child.wait_until_stopped()


class Alternating:
    """Sends each move to the other release. Its answers are 0.1.0's too, so they go unchecked."""

    def __init__(self, *urls):
        self.clients = cycle(
            [httpx.Client(base_url=f"{url}/api/v1", trust_env=False) for url in urls]
        )
        self.turn()

    def turn(self):
        self.client = next(self.clients)

    def call(self, user, method, path, body=None):
        headers = {"Authorization": f"Bearer {user.token}"}
        return self.client.request(method, path, json=body, headers=headers).raise_for_status()


def test_the_other_process_really_is_the_old_release(both):
    _, old_url = both
    assert "upgrade_under_way" not in httpx.get(f"{old_url}/api/v1/schema", trust_env=False).text


def test_a_game_is_finished_by_moves_that_alternate_between_the_releases(both):
    server, old_url = both
    users = [server.guest(), server.guest()]
    game = seat(users, bots=["medium"], rules={"max_rounds": 2, "hand_size": 4})
    either, moves = Alternating(server.url, old_url), 0
    while (view := either.call(users[0], "GET", game).json())["status"] == "active":
        if view["turn"] == 2:
            either.call(users[0], "GET", f"{game}/events?after={view['seq']}&wait=10")
            continue
        mover = users[view["turn"]]
        move = either.call(mover, "GET", game).json()["me"]["legal_moves"][0]
        either.call(mover, "POST", f"{game}/moves", {**move, "uno": True})
        either.turn()
        moves += 1

    records = []
    for _ in range(2):
        records.append(either.call(users[0], "GET", f"{game}/record").json())
        assert either.call(users[0], "GET", f"{game}/replay?seq=20").json()["seq"] >= 20
        either.turn()
    assert moves > 4 and records[0] == records[1] and records[0]["rules_version"] == 1
    assert verify(records[0]).status == "finished"
    assert run("audit", "--data-dir", server.data).returncode == 0


def test_the_old_release_lists_joins_and_deletes_what_this_one_made(both):
    server, old_url = both
    host, old = server.guest(), Alternating(old_url)
    game = host.create(seats=2, visibility="public", preset="party")
    signed_up = old.client.post("/players").raise_for_status().json()
    guest = User(OverHttp(server.url), signed_up["token"])

    assert game.endswith(old.call(guest, "GET", "/lobby").json()["results"][0]["id"])
    old.call(guest, "POST", f"{game}/join")
    old.call(host, "DELETE", "/me")
    assert guest.get(game)["end_reason"] == "last_player"
