"""FCM and APNs, against servers that check what each service's reference says it checks."""

import json
import time
from datetime import datetime
from urllib.parse import parse_qs

import jwt
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from games.notifications.pushes import send_what_is_due
from tests.support.api import id_of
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


@pytest.mark.parametrize(
    ("status", "code", "headers", "wanted"),
    [
        (404, "UNREGISTERED", {}, ("failed", True, None)),
        (400, "INVALID_ARGUMENT", {}, ("failed", True, None)),
        (403, "SENDER_ID_MISMATCH", {}, ("failed", True, None)),
        (404, None, {}, ("failed", False, None)),
        (400, None, {}, ("failed", False, None)),
        (401, "THIRD_PARTY_AUTH_ERROR", {}, ("failed", False, None)),
        (401, None, {}, ("pending", False, 10)),
        (429, "QUOTA_EXCEEDED", {}, ("pending", False, 60)),
        (503, "UNAVAILABLE", {"Retry-After": "120"}, ("pending", False, 120)),
    ],
)
def test_fcms_refusals(fcm, push_to_bob, status, code, headers, wanted):
    detail = {"errorCode": code} if code else {"fieldViolations": []}
    fcm.verdict = status, {"error": {"code": status, "details": [detail]}}, headers
    assert fate(push_to_bob()) == wanted


def test_an_apns_notification_and_one_provider_token_for_many(ada, game, apns, push_to_bob):
    assert fate(push_to_bob()) == ("delivered", False, None)
    ada.move(game, "resign")
    send_what_is_due()

    (path, headers, body), second = apns.received
    token = headers["authorization"].removeprefix("bearer ")
    assert jwt.decode(token, EC_KEY.public_key(), ["ES256"])["iss"] == "TEAM123456"
    assert jwt.get_unverified_header(token)["kid"] == "KEY1234567"
    assert (path, headers["apns-topic"]) == (f"/3/device/{'ab12' * 16}", "invalid.uno.app")
    assert int(headers["apns-expiration"]) == pytest.approx(time.time() + THREE_DAYS, abs=600)
    assert headers["apns-push-type"] == "alert" and len(headers["apns-collapse-id"]) <= 64
    assert json.loads(body)["aps"]["alert"]["body"] == "It is your turn." and len(body) < 4096
    assert second.headers["authorization"] == headers["authorization"]


@pytest.mark.parametrize(
    ("status", "reason", "wanted"),
    [
        (410, "Unregistered", ("failed", True, None)),
        (400, "BadDeviceToken", ("failed", True, None)),
        (403, "InvalidProviderToken", ("failed", False, None)),
        (403, "ExpiredProviderToken", ("pending", False, 10)),
        (429, "TooManyRequests", ("pending", False, 10)),
        (503, "ServiceUnavailable", ("pending", False, 900)),
    ],
)
def test_apns_refusals(apns, push_to_bob, status, reason, wanted):
    apns.reply = lambda request: (status, {"reason": reason}, {})
    assert fate(push_to_bob()) == wanted


def test_a_phone_gets_only_the_pushes_of_whoever_signed_in_last(ada, bob, fcm):
    ada.ok("PUT", "/me/push", {"channel": "fcm", "address": "phone:Token_1"})
    assert bob.call("GET", "/me/push").status == 404


@pytest.mark.parametrize("channel", ["fcm", "apns"])
def test_a_channel_that_is_not_set_up_says_so(ada, channel):
    answer = ada.call("PUT", "/me/push", {"channel": channel, "address": "ab" * 32})
    assert "not set up" in answer.body["errors"]["channel"][0]
