"""Apple's push service, over HTTP/2 with a provider token."""

import re
import threading
import time
from contextlib import suppress
from pathlib import Path

import httpx
import jwt
from django.conf import settings

from games.notifications.channels.channel import AddressGone, AddressInDoubt, Push
from games.notifications.channels.http import error_in, post, retry_after
from unoserver.outbox import NotSent, TryAgain
from unoserver.reading import Json
from unoserver.refusals import Invalid

# Apple refuses a token that is an hour old, and a new one within 20 minutes of the last.
_RENEW_SECONDS = 40 * 60
_AFTER_SERVER_ERROR_SECONDS = 15 * 60
_KEY = "Check UNO_APNS_KEY_FILE, UNO_APNS_KEY_ID, UNO_APNS_TEAM_ID and this machine's clock."
_TOPIC = "Check that UNO_APNS_TOPIC is the app's bundle id."
_ENVIRONMENT = "Check that UNO_APNS_URL is the sandbox for development builds, and only for them."
_IN_DOUBT = {"BadDeviceToken": _ENVIRONMENT, "DeviceTokenNotForTopic": _TOPIC}

_tokens: dict[str, tuple[float, str]] = {}
_renewing = threading.Lock()


def is_on() -> bool:
    return bool(settings.UNO_APNS_KEY_FILE)


def check_address(address: str) -> str:
    if not is_on():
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
            **headers_of(push),
        },
        json={"aps": aps_of(push), **push.facts},
    )
    if not response.is_success:
        raise _refusal(response)


def try_out() -> str:
    """Push to a token that no device has. Apple checks our key before it looks for the device."""
    push = Push("0", "your_turn", "", 0, "", "A test.", seconds_to_live=0)
    with suppress(AddressInDoubt, AddressGone):
        send(push, "0" * 64, "")
    return "Apple takes the key."


def headers_of(push: Push) -> dict[str, str]:
    """Say how to deliver a push. FCM passes these, and `aps_of`, on to an iPhone."""
    return {
        "apns-push-type": "alert",
        "apns-priority": "10",
        "apns-expiration": str(int(time.time()) + push.seconds_to_live),
        "apns-collapse-id": push.tag,
    }


def aps_of(push: Push) -> Json:
    keys = {"loc-key": push.loc_key, "loc-args": push.loc_args}
    words = keys if push.localized else {"body": push.body_for_phones}
    alert = {"title": settings.UNO_APP_NAME, **words}
    loudness = {"interruption-level": "passive"} if push.silent else {"sound": "default"}
    return {"alert": alert, "badge": push.badge, **loudness}


def _refusal(response: httpx.Response) -> NotSent:
    code, status = error_in(response).get("reason", ""), response.status_code
    reason = f"HTTP {status} {code}".strip()
    if code in ("ExpiredToken", "Unregistered"):
        return AddressGone(reason)
    if code in _IN_DOUBT:
        return AddressInDoubt(reason).advising(_IN_DOUBT[code])
    if code in ("BadTopic", "MissingTopic", "TopicDisallowed"):
        return TryAgain(reason).advising(_TOPIC)
    if code == "ExpiredProviderToken":
        _tokens.clear()
    if status == 403 and code != "Forbidden":
        return TryAgain(reason).advising(_ENVIRONMENT if "Environment" in code else _KEY)
    if code == "IdleTimeout" or status == 429:
        return TryAgain(reason, retry_after(response))
    if response.is_server_error:
        return TryAgain(reason, max(retry_after(response), _AFTER_SERVER_ERROR_SECONDS))
    return NotSent(reason).advising("Check UNO_APNS_URL and the other UNO_APNS_ settings.")


def _provider_token(key_file: str) -> str:
    with _renewing:
        made_at, token = _tokens.get(key_file, (0.0, ""))
        if (now := time.time()) > made_at + _RENEW_SECONDS:
            claims = {"iss": settings.UNO_APNS_TEAM_ID, "iat": int(now)}
            key = Path(key_file).read_text(encoding="utf-8-sig")
            token = jwt.encode(claims, key, "ES256", {"kid": settings.UNO_APNS_KEY_ID})
            _tokens[key_file] = now, token
        return token
