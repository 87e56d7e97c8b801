"""The web process collects seldom, so what its usual requests leave in cycles would pile up."""

import gc
import json

import pytest

from tests.support.api import seat
from unoserver.serving.wsgi_bridge import call_django, environ_of

pytestmark = pytest.mark.django_db(transaction=True)


def status_of(user, method, path, body=None, tag=""):
    path, _, query = path.partition("?")
    headers = {"authorization": f"Bearer {user.token}", "if-none-match": tag}
    scope = {
        "method": method,
        "path": f"/api/v1{path}",
        "query_string": query.encode(),
        "scheme": "http",
        "server": ("testserver", 80),
        "client": ("127.0.0.1", 1),
        "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
    }
    return call_django(environ_of(scope, json.dumps(body).encode() if body else b""))[0]["status"]


def test_moves_and_reads_leave_no_cycles(ada, bob):
    game = seat([ada, bob], ["red-1 red-2 red-3", "red-4 red-5 red-6"])

    def turn(user, card):
        return [
            status_of(user, "POST", f"{game}/moves", {"type": "play", "card": card}),
            status_of(user, "GET", f"{game}/events?after=0&include=game"),
            status_of(user, "GET", game),
            status_of(user, "GET", game, tag="*"),
        ]

    turn(ada, "red-1")
    gc.collect()
    gc.disable()
    try:
        assert (turn(bob, "red-4"), gc.collect()) == ([201, 200, 200, 304], 0)
    finally:
        gc.enable()
