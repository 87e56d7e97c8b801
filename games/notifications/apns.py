"""Apple's push service, over HTTP/2 with a provider token."""

import re
import threading
import time
from pathlib import Path

import jwt
from django.conf import settings

from games.engine.errors import Invalid
from games.notifications.channel import (
    AddressGone,
    NotDelivered,
    Push,
    TryAgain,
    error_in,
    post,
)

# Apple refuses a token that is an hour old, and a new one within 20 minutes of the last.
_RENEW_SECONDS = 40 * 60
_AFTER_SERVER_ERROR_SECONDS = 15 * 60
_GONE = ("BadDeviceToken", "DeviceTokenNotForTopic", "ExpiredToken", "Unregistered")

_tokens: dict[str, tuple[float, str]] = {}
_renewing = threading.Lock()


def check_address(address: str) -> str:
    if not settings.UNO_APNS_KEY_FILE:
        raise Invalid("channel", "This server is not set up for APNs.")
    # iOS prints a token as <0f74 4707 …>.
    digits = re.sub(r"[<>\s]", "", address).lower()
    if not re.fullmatch("([0-9a-f]{2}){16,}", digits):
        raise Invalid("address", "Must be the device token, as hex.")
    return digits


def send(push: Push, address: str, secret: str) -> None:
    response = post(
        f"{settings.UNO_APNS_URL}/3/device/{address}",
        http2=True,
        headers={
            "authorization": f"bearer {_provider_token(settings.UNO_APNS_KEY_FILE)}",
            "apns-topic": settings.UNO_APNS_TOPIC,
            "apns-push-type": "alert",
            "apns-priority": "10",
            "apns-expiration": str(int(time.time()) + push.seconds_to_live),
            "apns-collapse-id": push.game,
        },
        json={"aps": {"alert": {"title": "UNO", "body": push.sentence}}, **push.facts},
    )
    if response.is_success:
        return
    code = error_in(response).get("reason", "")
    reason = f"HTTP {response.status_code} {code}".strip()
    if code in _GONE:
        raise AddressGone(reason)
    if code == "ExpiredProviderToken":
        _tokens.clear()
    if code in ("ExpiredProviderToken", "IdleTimeout") or response.status_code == 429:
        raise TryAgain(reason)
    if response.is_server_error:
        raise TryAgain(reason, _AFTER_SERVER_ERROR_SECONDS)
    raise NotDelivered(reason)


def _provider_token(key_file: str) -> str:
    with _renewing:
        made_at, token = _tokens.get(key_file, (0.0, ""))
        if (now := time.time()) > made_at + _RENEW_SECONDS:
            claims = {"iss": settings.UNO_APNS_TEAM_ID, "iat": int(now)}
            key = Path(key_file).read_text(encoding="utf-8-sig")
            token = jwt.encode(claims, key, "ES256", {"kid": settings.UNO_APNS_KEY_ID})
            _tokens[key_file] = now, token
        return token
