from ipaddress import ip_address, ip_network

import pytest

from games.notifications import targets
from games.notifications.channels import addresses
from games.notifications.models import Delivery, Notice
from games.store import lists
from games.store.models import IdempotencyKey
from players import limits, tokens
from players.models import Allowance
from tests.support.api import User, seat
from unoserver.pruning import prune

CREDENTIALS = {"username": "eve", "password": "long enough"}


def lower(monkeypatch, name, most):
    monkeypatch.setattr(getattr(limits, name), "most", most)


@pytest.mark.parametrize(
    ("name", "request_"),
    [
        ("SIGN_UPS", ("POST", "/players")),
        ("SIGN_INS", ("POST", "/tokens", CREDENTIALS)),
        ("PASSWORD_GUESSES", ("POST", "/tokens", CREDENTIALS)),
        ("INVITE_CODES", ("GET", "/invites/guess")),
        ("INVITE_CODES_BY_ADDRESS", ("POST", "{}/join", {"invite_code": "guess"})),
        ("CHANGES", ("POST", "{}/moves", {"type": "challenge"})),
        ("DOWNLOADS", ("GET", "{}/replay")),
    ],
)
def test_a_rate_counts_refusals_too_and_starts_again(
    ada, clock, monkeypatch, settings, name, request_
):
    method, path, *body = request_
    path = path.format(ada.create(seats=2))
    Allowance.objects.all().delete()
    lower(monkeypatch, name, 2)
    *allowed, refused = (ada.call(method, path, *body) for _ in range(3))

    seconds = getattr(limits, name).seconds
    assert 429 not in [answer.status for answer in allowed]
    assert (refused.refusal, refused.headers["Retry-After"]) == (
        (429, "rate_limited"),
        str(seconds),
    )
    settings.UNO_RATE_LIMITS = False
    assert ada.call(method, path, *body).status != 429
    settings.UNO_RATE_LIMITS = True
    clock.advance(seconds=seconds)
    assert ada.call(method, path, *body).status != 429


@pytest.mark.parametrize(
    ("proxies", "first", "second", "same"),
    [
        ([], "192.0.2.1", "192.0.2.2", True),
        (["127.0.0.1"], "192.0.2.1", "192.0.2.2", False),
        (["127.0.0.1"], "forged, 192.0.2.1", "192.0.2.2, 192.0.2.1", True),
        (["127.0.0.1"], "127.0.0.1, 192.0.2.1", "::ffff:192.0.2.1", True),
        (
            ["127.0.0.1", "198.51.100.0/24"],
            "192.0.2.1, 198.51.100.7",
            "192.0.2.1, 198.51.100.8",
            True,
        ),
        (["127.0.0.1"], "2001:db8::1", "2001:db8::2", True),
        (["127.0.0.1"], "2001:db8::1", "2001:db8:0:1::1", False),
        (["127.0.0.1"], "nonsense", "", True),
    ],
)
def test_only_a_trusted_proxy_says_where_a_request_came_from(
    nobody, monkeypatch, settings, proxies, first, second, same
):
    settings.UNO_TRUSTED_PROXIES = [ip_network(proxy) for proxy in proxies]
    lower(monkeypatch, "SIGN_UPS", 1)
    statuses = [
        nobody.call("POST", "/players", headers={"X-Forwarded-For": it}).status
        for it in (first, second)
    ]
    assert statuses == [201, 429 if same else 201]


def test_open_games_are_limited(ada, bob, monkeypatch):
    monkeypatch.setattr(lists, "MOST_OPEN_GAMES", 1)
    mine, other = ada.create(seats=2), bob.create(seats=2, visibility="public")
    assert ada.call("POST", "/games", {"seats": 2}).refusal == (409, "limit_reached")
    assert ada.call("POST", f"{other}/join").refusal == (409, "limit_reached")
    ada.post(f"{mine}/cancel")
    assert ada.post(f"{other}/join")["status"] == "active"


@pytest.fixture
def hook(settings, monkeypatch):
    settings.UNO_WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    monkeypatch.setattr(addresses, "resolve", lambda host: [ip_address("127.0.0.1")])
    return {"channel": "webhook", "address": "http://hooks.invalid/"}


def test_devices_and_webhooks_are_limited(nobody, monkeypatch, hook):
    monkeypatch.setattr(tokens, "MOST_DEVICES", 2)
    monkeypatch.setattr(targets, "MOST_WEBHOOKS", 1)
    devices = [nobody.sign_up(**CREDENTIALS)]
    devices += [
        User(nobody.transport, nobody.post("/tokens", CREDENTIALS)["token"]) for _ in range(2)
    ]
    assert [device.call("PUT", "/me/push", hook).status for device in devices] == [401, 200, 409]


def test_nesting_is_limited(ada):
    assert (
        "nested"
        in ada.call("POST", "/games", b'{"seats":' + b"[" * 16 + b"]" * 16 + b"}").body["detail"]
    )


def test_old_rows_are_pruned_but_a_moves_key_lasts(ada, bob, clock, hook):
    bob.ok("PUT", "/me/push", hook)
    ada.post("/games", {"seats": 2}, key="game")
    ada.post(f"{seat([ada, bob])}/moves", {"type": "resign"}, key="move")

    def left_after(days):
        clock.advance(days=days)
        assert prune() > 0
        kept = [model.objects.exists() for model in (Allowance, Delivery, Notice)]
        return [*kept, IdempotencyKey.objects.count()]

    assert left_after(0) == [True, True, True, 2]
    assert left_after(6) == [False, True, True, 2]
    assert left_after(23) == [False, False, True, 2]
    assert left_after(2) == [False, False, True, 1]
    assert left_after(60) == [False, False, False, 1]


@pytest.mark.parametrize("name", ["SIGN_INS", "PASSWORD_GUESSES", "ALL_PASSWORD_GUESSES"])
def test_an_operators_password_cannot_be_guessed_at_will(
    admin_user, client, clock, monkeypatch, name
):
    def sign_in(password):
        return client.post("/admin/login/", {"username": "admin", "password": password})

    lower(monkeypatch, name, 1)
    assert "Too many" not in sign_in("wrong").text
    assert "Too many" in sign_in("password").text
    assert client.get("/admin/").status_code == 302
    clock.advance(seconds=getattr(limits, name).seconds)
    sign_in("password")
    assert client.get("/admin/").status_code == 200
