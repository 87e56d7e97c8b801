"""FCM and APNs, against servers that check what each service's reference says it checks."""

import json
import socket
import time
from datetime import datetime
from urllib.parse import parse_qs

import jwt
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from games.notifications.pushes import PUSHES
from tests.support.api import id_of, seat
from tests.support.clock import START
from tests.support.receivers import Http2, Receiver

RSA_KEY, EC_KEY = rsa.generate_private_key(65537, 2048), ec.generate_private_key(ec.SECP256R1())
THREE_DAYS = 259_200


def pem(key):
    form = (serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8)
    return key.private_bytes(*form, serialization.NoEncryption()).decode()


@pytest.fixture
def fcm(bob, game, receiver, settings, tmp_path):
    account = {
        "project_id": "uno",
        "client_email": "a@uno.invalid",
        "token_uri": f"{receiver.url}/token",
    }
    (tmp_path / "fcm").write_text(json.dumps({**account, "private_key": pem(RSA_KEY)}), "utf-8-sig")
    settings.UNO_FCM_CREDENTIALS, settings.UNO_FCM_URL = str(tmp_path / "fcm"), receiver.url

    def reply(request):
        if request.path != "/token":
            signed_in = request.headers["authorization"] == "Bearer access"
            return receiver.verdict if signed_in else (401, None, {})
        form = parse_qs(request.body.decode())
        claims = jwt.decode(
            form["assertion"][0], RSA_KEY.public_key(), ["RS256"], audience=account["token_uri"]
        )
        assert form["grant_type"] == ["urn:ietf:params:oauth:grant-type:jwt-bearer"]
        assert (
            claims["scope"].endswith("/auth/firebase.messaging")
            and claims["iss"] == "a@uno.invalid"
        )
        return 200, {"access_token": "access", "expires_in": 3599}, {}

    receiver.reply, receiver.verdict = reply, (200, {"name": "projects/uno/messages/1"}, {})
    bob.ok("PUT", "/me/push", {"channel": "fcm", "address": "phone:Token_1"})
    return receiver


@pytest.fixture
def apns(bob, game, settings, tmp_path):
    (tmp_path / "key.p8").write_text(pem(EC_KEY), "utf-8-sig", newline="\r\n")
    with Receiver(Http2) as receiver:
        settings.UNO_APNS_KEY_FILE, settings.UNO_APNS_URL = str(tmp_path / "key.p8"), receiver.url
        settings.UNO_APNS_KEY_ID, settings.UNO_APNS_TEAM_ID = "KEY1234567", "TEAM123456"
        settings.UNO_APNS_TOPIC = "invalid.uno.app"
        bob.ok("PUT", "/me/push", {"channel": "apns", "address": f"<{'AB12 ' * 16}>"})
        yield receiver


def fate(target):
    """The status, whether the device was dropped, and the least wait before another try."""
    (delivery,) = target["deliveries"]
    again = delivery["next_attempt_at"]
    wait = again and (datetime.fromisoformat(again) - START).total_seconds()
    least = wait and max(least for least in (10, 60, 120, 900) if least <= wait + 1)
    return delivery["status"], bool(target["dropped_because"]), least


def test_an_fcm_message(game, fcm, push_to_bob):
    assert fate(push_to_bob()) == ("delivered", False, None)

    request = fcm.received[-1]
    message = json.loads(request.body)["message"]
    assert (request.path, message["token"]) == ("/v1/projects/uno/messages:send", "phone:Token_1")
    assert (message["data"]["game"], message["android"]["ttl"]) == (
        str(id_of(game)),
        f"{THREE_DAYS}s",
    )
    assert all(isinstance(value, str) for value in message["data"].values())
    assert len(request.body) < 4096 and b"red-" not in request.body
    assert message["notification"] == {"title": "UNO", "body": "It is your turn."}
    assert (message["android"]["notification"]["sound"], message["data"]["badge"]) == (
        "default",
        "1",
    )

    headers, aps = message["apns"]["headers"], message["apns"]["payload"]["aps"]
    assert int(headers["apns-expiration"]) == pytest.approx(time.time() + THREE_DAYS, abs=600)
    assert (headers["apns-collapse-id"], aps["sound"], aps["badge"]) == (
        str(id_of(game)),
        "default",
        1,
    )


def test_the_one_push_that_an_offline_phone_keeps_tells_of_every_game(ada, bob, fcm, push_to_bob):
    seat([bob, ada], ["red-1 red-2 red-3", "red-5"])
    push_to_bob()
    message = json.loads(fcm.received[-1].body)["message"]
    bodies = message["notification"]["body"], message["apns"]["payload"]["aps"]["alert"]["body"]
    assert set(bodies) == {"It is your turn.\n2 games wait for you."}


def test_a_data_message_has_nothing_that_fcm_would_collapse(ada, bob, game, fcm, push_to_bob):
    ada.ok("PUT", "/me/push", {"channel": "fcm", "address": "phone:Token_2"})
    bob.ok("PUT", "/me/push", {"channel": "fcm_data", "address": "phone:Token_2"})
    assert ada.call("GET", "/me/push").status == 404
    assert fate(push_to_bob()) == ("delivered", False, None)

    message = json.loads(fcm.received[-1].body)["message"]
    assert "notification" not in message and set(message["android"]) == {"priority", "ttl"}
    shown = [message["data"][it] for it in ("title", "body", "tag", "silent")]
    assert shown == ["UNO", "It is your turn.", str(id_of(game)), "false"]


def test_an_app_that_translates_gets_keys_and_in_quiet_hours_no_sound(ada, bob, fcm, settings):
    settings.UNO_APP_NAME = "Café"
    quiet = {"start": "9:00", "end": "12:00", "time_zone": "UTC"}
    wishes = {"localized": True, "names": True, "quiet_hours": quiet}
    bob.ok("PUT", "/me/push", {"channel": "fcm", "address": "phone:Token_1", **wishes})
    ada.move(
        seat([ada, bob], ["red-1 red-2 red-3", "red-5"], rules={"turn_seconds": 60}),
        "play",
        "red-1",
    )
    PUSHES.send_what_is_due()

    message = json.loads(fcm.received[-1].body)["message"]
    android, key = message["android"]["notification"], "uno_your_turn_with"
    assert (android["body_loc_key"], android["body_loc_args"]) == (key, ["ada"])
    assert "sound" not in android and message["notification"] == {"title": "Café"}
    assert message["apns"]["payload"]["aps"] == {
        "alert": {"title": "Café", "loc-key": key, "loc-args": ["ada"]},
        "badge": 1,
        "interruption-level": "passive",
    }


def refusal(status, code=None, field=None, message="", headers=None):
    details = [{"errorCode": code}] * bool(code) + [{"fieldViolations": [{"field": field}]}] * bool(
        field
    )
    return (
        status,
        {"error": {"code": status, "message": message, "details": details}},
        headers or {},
    )


DROPPED, FAILED, AGAIN = ("failed", True, None), ("failed", False, None), ("pending", False, 10)
NOT_A_TOKEN = "The registration token is not a valid FCM registration token"


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("verdict", "wanted", "logged"),
    [
        (refusal(404, "UNREGISTERED"), DROPPED, ""),
        (refusal(400, "INVALID_ARGUMENT", "message.token"), DROPPED, ""),
        (refusal(400, "INVALID_ARGUMENT", message=NOT_A_TOKEN), DROPPED, ""),
        (refusal(400, "INVALID_ARGUMENT", "message.android.ttl"), FAILED, "message.android.ttl"),
        (refusal(400, "INVALID_ARGUMENT"), FAILED, "the message itself"),
        (refusal(403, "SENDER_ID_MISMATCH"), FAILED, "UNO_FCM_CREDENTIALS"),
        *((refusal(status), AGAIN, "UNO_FCM_CREDENTIALS") for status in (401, 403, 404)),
        (refusal(401, "THIRD_PARTY_AUTH_ERROR"), AGAIN, "APNs key"),
        (refusal(429, "QUOTA_EXCEEDED"), ("pending", False, 60), ""),
        (refusal(503, "UNAVAILABLE", headers={"Retry-After": "120"}), ("pending", False, 120), ""),
    ],
)
def test_fcms_refusals(fcm, push_to_bob, caplog, verdict, wanted, logged):
    fcm.verdict = verdict
    assert fate(push_to_bob()) == wanted
    assert logged in caplog.text if logged else not caplog.text
    assert "Token_1" not in caplog.text


def test_a_key_that_google_refuses_is_logged(fcm, push_to_bob, caplog):
    fcm.reply = lambda request: (400, {"error": "invalid_grant"}, {})
    assert fate(push_to_bob()) == AGAIN and "UNO_FCM_CREDENTIALS" in caplog.text


def test_an_apns_notification_and_one_provider_token_for_many(ada, game, apns, push_to_bob):
    assert fate(push_to_bob()) == ("delivered", False, None)
    ada.move(game, "resign")
    PUSHES.send_what_is_due()

    (path, headers, body), second = apns.received
    token = headers["authorization"].removeprefix("bearer ")
    assert jwt.decode(token, EC_KEY.public_key(), ["ES256"])["iss"] == "TEAM123456"
    assert jwt.get_unverified_header(token)["kid"] == "KEY1234567"
    assert (path, headers["apns-topic"]) == (f"/3/device/{'ab12' * 16}", "invalid.uno.app")
    assert int(headers["apns-expiration"]) == pytest.approx(time.time() + THREE_DAYS, abs=600)
    assert headers["apns-push-type"] == "alert" and len(headers["apns-collapse-id"]) <= 64
    assert json.loads(body)["aps"]["alert"]["body"] == "It is your turn." and len(body) < 4096
    assert second.headers["authorization"] == headers["authorization"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("status", "reason", "wanted", "logged"),
    [
        (410, "Unregistered", DROPPED, ""),
        (400, "BadDeviceToken", FAILED, "UNO_APNS_URL"),
        (400, "DeviceTokenNotForTopic", FAILED, "UNO_APNS_TOPIC"),
        (400, "TopicDisallowed", AGAIN, "UNO_APNS_TOPIC"),
        (403, "InvalidProviderToken", AGAIN, "UNO_APNS_KEY_ID"),
        (403, "ExpiredProviderToken", AGAIN, "clock"),
        (403, "Forbidden", FAILED, "UNO_APNS_"),
        (429, "TooManyRequests", AGAIN, ""),
        (503, "ServiceUnavailable", ("pending", False, 900), ""),
    ],
)
def test_apns_refusals(apns, push_to_bob, caplog, status, reason, wanted, logged):
    apns.reply = lambda request: (status, {"reason": reason}, {})
    assert fate(push_to_bob()) == wanted
    assert logged in caplog.text if logged else not caplog.text


def test_a_wrong_topic_drops_nobody_and_is_logged_once(ada, bob, game, apns, push_to_bob, caplog):
    apns.reply = lambda request: (400, {"reason": "DeviceTokenNotForTopic"}, {})
    push_to_bob()
    ada.move(game, "resign")
    PUSHES.send_what_is_due()
    assert (len(apns.received), len(caplog.records)) == (2, 1)
    assert bob.get("/me/push")["dropped_because"] is None


def test_a_bad_token_is_dropped_once_the_settings_have_worked(ada, bob, game, apns, push_to_bob):
    ada.ok("PUT", "/me/push", {"channel": "apns", "address": "cd" * 32})
    push_to_bob()
    apns.reply = lambda request: (400, {"reason": "BadDeviceToken"}, {})
    bob.move(game, "play", "red-5")
    PUSHES.send_what_is_due()
    assert fate(ada.get("/me/push")) == DROPPED


@pytest.mark.parametrize("how", ["hangs up", "says so"])
def test_a_stale_connection_costs_no_attempt(ada, bob, game, apns, push_to_bob, how):
    def go_stale(request):
        apns.reply = lambda request: (200, None, {})
        if how == "hangs up":
            apns.connections[0].shutdown(socket.SHUT_RDWR)
        return 400, {"reason": "IdleTimeout"}, {}

    push_to_bob()
    apns.reply = go_stale
    ada.move(game, "resign")
    PUSHES.send_what_is_due()
    latest = bob.get("/me/push")["deliveries"][0]
    assert (latest["status"], latest["attempts"], len(apns.connections)) == ("delivered", 1, 2)


def test_a_phone_gets_only_the_pushes_of_whoever_signed_in_last(ada, bob, fcm):
    ada.ok("PUT", "/me/push", {"channel": "fcm", "address": "phone:Token_1"})
    assert bob.call("GET", "/me/push").status == 404


@pytest.mark.parametrize("channel", ["fcm", "apns", "web"])
def test_a_channel_that_is_not_set_up_says_so(ada, channel):
    answer = ada.call("PUT", "/me/push", {"channel": channel, "address": "ab" * 32})
    assert "not set up" in answer.body["errors"]["channel"][0]
    options = ada.get("/notification-options")
    assert (options["channels"], options["web_push_key"]) == (["webhook"], None)
