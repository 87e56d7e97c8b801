import gzip
import json
from ipaddress import ip_network

from tests.support.api import seat
from unoserver.serving import compression


def ask(client, user, path, method="GET", body=None, **headers):
    headers |= {"Authorization": f"Bearer {user.token}", "Accept-Encoding": "br, gzip"}
    return client.generic(method, f"/api/v1{path}", json.dumps(body or {}), headers=headers)


def test_large_answers_are_gzipped_for_those_who_ask(client, ada, bob):
    game = seat([ada, bob])
    ada.move(game, "resign")
    for path in (game, f"{game}/record"):
        answer = ask(client, ada, path)
        assert answer["Content-Encoding"] == "gzip" and "Accept-Encoding" in answer["Vary"]
        assert json.loads(gzip.decompress(answer.getvalue())) == ada.get(path)
    assert "Content-Encoding" not in ask(client, ada, "/me")

    tag = ask(client, ada, game)["ETag"]
    unchanged = ask(client, ada, game, **{"If-None-Match": tag})
    assert (unchanged.status_code, unchanged["ETag"]) == (304, tag)


def test_streams_and_credentials_are_not(client, ada, bob, monkeypatch, settings):
    monkeypatch.setattr(compression, "SMALLEST", 0)
    settings.UNO_WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    hook = {"channel": "webhook", "address": "http://127.0.0.1/" + "x" * 1500}
    for answer in (
        ask(client, ada, f"{seat([ada, bob])}/stream"),
        ask(client, ada, "/players", "POST", {"username": "e" * 64}),
        ask(client, ada, "/me/recovery-code", "POST"),
        ask(client, ada, "/me/devices", "POST", {"scope": "read"}),
        ask(client, ada, "/me/push", "PUT", hook),
        ask(client, ada, "/me/push"),
    ):
        assert answer.status_code < 300 and "Content-Encoding" not in answer
        assert answer["Cache-Control"] == "no-store"
