"""Web Push, against a service that checks the signature and decrypts the message."""

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from games.notifications import targets
from games.notifications.channels import webpush_keys
from games.notifications.models import PushTarget
from games.notifications.pushes import PUSHES
from tests.support.api import User, id_of, seat
from tests.support.push_service import decoded, encoded


@pytest.fixture
def browser(bob, game, push_service):
    return push_service.subscribe_for(bob)


def test_the_message_is_signed_and_encrypted(bob, game, push_service, browser, push_to_bob):
    target = push_to_bob()

    ((message, headers, _),) = browser.shown
    assert message == {
        "notice": target["deliveries"][0]["notice"],
        "type": "your_turn",
        "game": str(id_of(game)),
        "seq": bob.get(game)["seq"],
        "title": "UNO",
        "body": "It is your turn.",
        "badge": 1,
        "silent": False,
    }
    assert headers["ttl"] == "259200" and "topic" not in headers
    assert b"your_turn" not in push_service.received[0].body
    assert (target["deliveries"][0]["status"], target["secret"]) == ("delivered", None)
    assert browser.keys["auth"] not in str(bob.get("/me/export"))


def test_the_example_of_rfc_8291(monkeypatch):
    scalar = int.from_bytes(decoded("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"))
    monkeypatch.setattr(ec, "generate_private_key", lambda it: ec.derive_private_key(scalar, it))
    monkeypatch.setattr(webpush_keys.os, "urandom", lambda size: decoded("DGv6ra1nlYgDCS1FRnbzlw"))
    browser = (
        "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"
    )
    message = b"When I grow up, I want to be a watermelon"

    assert encoded(
        webpush_keys.encrypt(message, decoded(browser), decoded("BTBZMqHH6r4Tts7J_aSIgg"))
    ) == (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27ml"
        "mlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPT"
        "pK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )


@pytest.mark.parametrize(
    ("public_url", "origin", "contact"),
    [
        ("https://uno.example", "https://other.example", "https://uno.example"),
        ("", "https://page.example", "https://page.example"),
        ("", "http://127.0.0.1:8000", "mailto:noreply@localhost"),
    ],
)
def test_the_sender_names_a_real_site_if_it_knows_one(
    bob, browser, push_to_bob, settings, public_url, origin, contact
):
    settings.UNO_PUBLIC_URL = public_url
    bob.ok("PUT", "/me/push", browser.target, headers={"Origin": origin})
    push_to_bob()
    assert browser.shown[0].claims["sub"] == contact


def test_a_changed_key_is_logged_and_drops_nobody(browser, push_to_bob, settings, caplog):
    settings.UNO_VAPID_KEY = b"\xff" * 32
    target = push_to_bob()
    assert (target["deliveries"][0]["last_error"], target["dropped_because"]) == ("HTTP 403", None)
    assert "UNO_VAPID_KEY" in caplog.text and "/push/" not in caplog.text


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("status", "fate", "dropped"),
    [
        *((status, "failed", True) for status in (404, 410)),
        *((status, "pending", False) for status in (429, 503)),
        *((status, "failed", False) for status in (307, 400, 413)),
    ],
)
def test_a_services_refusals(push_service, browser, push_to_bob, status, fate, dropped):
    push_service.reply = lambda request: (status, None, {"Location": browser.endpoint})
    target = push_to_bob()
    assert (target["deliveries"][0]["status"], bool(target["dropped_because"])) == (fate, dropped)
    assert len(push_service.received) == 1


def test_the_endpoint_passes_the_guard_when_it_is_set_and_when_it_is_used(
    bob, push_service, browser, push_to_bob, settings
):
    settings.UNO_WEBHOOK_NETWORKS = []
    assert "private or local" in bob.call("PUT", "/me/push", browser.target).body["detail"]
    assert "private or local" in push_to_bob()["deliveries"][0]["last_error"]
    assert push_service.received == []


def test_bad_keys_are_refused_and_padded_ones_are_read(bob, browser, push_to_bob):
    def put(**changes):
        return bob.call("PUT", "/me/push", {**browser.target, **changes}).body

    keys, off_the_curve = browser.keys, encoded(b"\4" + b"\1" * 64)
    for bad in (off_the_curve, keys["p256dh"][:44], "é", "=", None):
        assert list(put(keys={**keys, "p256dh": bad})["errors"]) == ["keys.p256dh"]
    assert list(put(keys={**keys, "auth": "c2hvcnQ"})["errors"]) == ["keys.auth"]
    for changes in ({"keys": None}, {"keys": "text"}, {"channel": "webhook"}):
        assert list(put(**changes)["errors"]) == ["keys"]

    standard = str.maketrans("-_", "+/")
    padded = {"p256dh": f" {keys['p256dh']}=", "auth": f"{keys['auth']}==\r\n"}
    put(keys={name: key.translate(standard) for name, key in padded.items()})
    assert push_to_bob()["deliveries"][0]["status"] == "delivered"


def test_a_browser_belongs_to_whoever_subscribed_last(ada, browser):
    ada.ok("PUT", "/me/push", browser.target)
    assert [str(it.token.player_id) for it in PushTarget.objects.all()] == [ada.id]


def test_a_player_has_only_so_many_browsers(nobody, push_service, monkeypatch):
    monkeypatch.setattr(targets, "MOST_BROWSERS", 1)
    account = {"username": "dan", "password": "correct horse"}
    push_service.subscribe_for(nobody.sign_up(**account))
    second = User(nobody.transport, nobody.post("/tokens", account)["token"])
    refused = second.call("PUT", "/me/push", push_service.subscribe("").target)
    assert refused.refusal == (409, "limit_reached")


def test_the_longest_names_fit(nobody, bob, push_service):
    browser = push_service.subscribe_for(bob, names=True, localized=True)
    others = [nobody.sign_up(chr(0x20000 + number) * 30) for number in range(9)]
    seat([bob, *others])
    PUSHES.send_what_is_due()
    (message,) = browser.messages
    assert message["loc_args"] == [message["names"]] and message["names"].endswith("… +6")


def test_a_push_with_under_a_second_to_live_is_not_sent_with_none(ada, bob, push_service, clock):
    browser = push_service.subscribe_for(bob)
    seat([bob, ada], rules={"turn_seconds": 60}, hands=["red-1 red-2", "red-3 red-4"])
    clock.advance(seconds=59.5)
    PUSHES.send_what_is_due()
    assert [it.headers["ttl"] for it in browser.shown if it.message["type"] == "your_turn"] == ["1"]
