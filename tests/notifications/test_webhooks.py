import socket
import threading
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from ipaddress import ip_address

import httpx
import pytest
from standardwebhooks import Webhook

from games.notifications.channels import addresses, player_urls
from games.notifications.pushes import PUSHES
from tests.support.api import id_of
from tests.support.clock import START
from unoserver.refusals import Invalid


def register(user, address):
    return user.call("PUT", "/me/push", {"channel": "Webhook", "address": f" {address} "})


def resolving(monkeypatch, *found):
    monkeypatch.setattr(addresses, "resolve", lambda host: [ip_address(it) for it in found])


@pytest.fixture
def secret(bob, game, receiver):
    return register(bob, f"{receiver.url}/hook?a=1").body["secret"]


def latest(user):
    return user.get("/me/push")["deliveries"][0]


def test_a_push_is_signed_and_carries_only_the_game_and_its_seq(
    bob, game, receiver, secret, push_to_bob
):
    target = push_to_bob()

    (request,) = receiver.received
    notice = bob.get("/me/inbox")["results"][0]
    assert Webhook(secret).verify(request.body, request.headers) == {
        "type": "your_turn",
        "timestamp": "2027-01-01T10:00:00Z",
        "data": {
            "notice": notice["id"],
            "type": "your_turn",
            "game": str(id_of(game)),
            "seq": bob.get(game)["seq"],
        },
    }
    assert (request.path, target["deliveries"][0]["status"]) == ("/hook?a=1", "delivered")
    assert register(bob, target["address"]).body["secret"] == secret
    PUSHES.send_what_is_due()
    assert len(receiver.received) == 1


def test_a_failing_receiver_is_tried_less_and_less_often_then_given_up(
    bob, receiver, secret, push_to_bob, clock
):
    receiver.reply = lambda request: (500, None, {})
    push_to_bob()
    for wait in PUSHES.retry_seconds:
        tried = len(receiver.received)
        clock.advance(seconds=wait * 0.99)
        PUSHES.send_what_is_due()
        assert (len(receiver.received), latest(bob)["status"]) == (tried, "pending")
        clock.advance(seconds=wait * 0.22)
        PUSHES.send_what_is_due()

    assert (
        latest(bob).items() >= {"status": "failed", "attempts": 8, "last_error": "HTTP 500"}.items()
    )
    assert len({request.headers["webhook-id"] for request in receiver.received}) == 1


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("given", "seconds"),
    [
        ("600", 600),
        (timedelta(minutes=10), 600),
        (timedelta(minutes=-10), 10),
        ("9" * 5000, 999_999),
        *(
            (nonsense, 10)
            for nonsense in ("soon", "-5", "²", "Fri, 1 Jan 99999999999 00:00:00 GMT")
        ),
    ],
    ids=lambda it: str(it)[:20],
)
def test_retry_after_is_respected(receiver, secret, push_to_bob, given, seconds):
    def reply(request):
        is_date = isinstance(given, timedelta)
        header = format_datetime(datetime.now(UTC) + given, usegmt=True) if is_date else given
        return 429, None, {"Retry-After": header}

    receiver.reply = reply
    again = datetime.fromisoformat(push_to_bob()["deliveries"][0]["next_attempt_at"])
    assert seconds * 0.9 <= (again - START).total_seconds() <= seconds * 1.2


def test_410_drops_the_target_until_it_is_set_again(ada, bob, game, receiver, secret, push_to_bob):
    receiver.reply = lambda request: (410, None, {})
    target = push_to_bob()
    ada.move(game, "resign")
    PUSHES.send_what_is_due()
    assert (target["dropped_because"], len(receiver.received)) == ("HTTP 410", 1)
    assert register(bob, target["address"]).body["dropped_because"] is None


@pytest.mark.parametrize("how", ["moved", "read", "too late", "removed", "signed out"])
def test_a_push_that_is_out_of_date_or_unwanted_is_not_sent(
    ada, bob, game, receiver, secret, clock, how
):
    ada.move(game, "play", "red-1")
    {
        "moved": lambda: bob.move(game, "play", "red-5"),
        "read": lambda: bob.post("/me/inbox/read", {"ids": [latest(bob)["notice"]]}),
        "too late": lambda: clock.advance(days=4),
        "removed": lambda: bob.ok("DELETE", "/me/push"),
        "signed out": lambda: bob.ok(
            "DELETE", f"/me/devices/{bob.get('/me/devices')['results'][0]['id']}"
        ),
    }[how]()
    PUSHES.send_what_is_due()
    assert receiver.received == []


def test_a_redirect_is_not_followed(receiver, secret, push_to_bob):
    receiver.reply = lambda request: (307, None, {"Location": f"{receiver.url}/elsewhere"})
    assert push_to_bob()["deliveries"][0]["last_error"] == "HTTP 307"
    assert [request.path for request in receiver.received] == ["/hook?a=1"]


def test_a_receiver_that_never_answers_is_given_up_on(receiver, secret, push_to_bob, monkeypatch):
    done = threading.Event()
    receiver.reply = lambda request: done.wait(30) and (200, None, {})
    monkeypatch.setattr(player_urls, "TIMEOUT_SECONDS", 0.2)
    assert push_to_bob()["deliveries"][0]["last_error"] == "TimeoutError"
    done.set()


def test_it_connects_to_the_address_that_was_checked(bob, game, receiver, push_to_bob, monkeypatch):
    resolving(monkeypatch, "127.0.0.1")
    register(bob, f"http://hooks.invalid:{receiver.port}/")
    push_to_bob()
    assert receiver.received[0].headers["host"] == f"hooks.invalid:{receiver.port}"


def test_a_name_that_later_leads_somewhere_local_is_refused_then(
    bob, game, receiver, push_to_bob, settings, monkeypatch
):
    settings.UNO_WEBHOOK_NETWORKS = []
    with monkeypatch.context() as at_first:
        resolving(at_first, "127.0.0.1")
        at_first.setattr(addresses, "_is_public", lambda address: True)
        assert register(bob, f"https://hooks.invalid:{receiver.port}/").status == 200
    resolving(monkeypatch, "127.0.0.1")

    (delivery,) = push_to_bob()["deliveries"]

    assert (delivery["status"], receiver.received) == ("failed", [])
    assert "private or local" in delivery["last_error"]


# These two only judge addresses. They open no connection.
@pytest.mark.parametrize(
    "found",
    [
        *["127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1"],
        *["100.64.0.1", "192.0.0.9", "224.0.0.1", "::1", "::", "fe80::1", "fc00::1", "ff02::1"],
        *["::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "2001::1"],
        "93.184.216.34 10.0.0.1",
    ],
)
def test_what_is_not_public_is_refused(monkeypatch, found):
    resolving(monkeypatch, *found.split())
    with pytest.raises(Invalid, match="private or local"):
        addresses.permitted_addresses(httpx.URL("https://hooks.invalid/"))


@pytest.mark.parametrize("found", ["93.184.216.34", "2606:2800:220:1::1"])
def test_what_is_public_is_permitted_over_https_only(monkeypatch, found):
    resolving(monkeypatch, found)
    assert addresses.permitted_addresses(httpx.URL("https://hooks.invalid/")) == [ip_address(found)]
    with pytest.raises(Invalid, match="https"):
        addresses.permitted_addresses(httpx.URL("http://hooks.invalid/"))


@pytest.mark.parametrize(
    "address",
    [
        "hooks",
        "file:///etc/hosts",
        "https://",
        "https://[",
        "https://a:99999/",
        "https://unknown.invalid/",
        "https://xn--/",
    ],
)
def test_an_address_that_cannot_work_is_refused_at_once(bob, monkeypatch, address):
    def unknown(host):
        raise socket.gaierror

    monkeypatch.setattr(addresses, "resolve", unknown)
    assert list(register(bob, address).body["errors"]) == ["address"]


@pytest.mark.parametrize("host", ["127.0.0.1", "2130706433", "0x7f.1"])
def test_loopback_is_refused_however_it_is_spelled(bob, host):
    assert "private or local" in register(bob, f"https://{host}/").body["detail"]
