"""Firebase Cloud Messaging, by its HTTP v1 API."""

import json
import re
import time
from functools import lru_cache
from pathlib import Path

import jwt
from django.conf import settings

from games.engine.errors import Invalid
from games.engine.reading import Json
from games.notifications.channel import (
    AddressGone,
    NotDelivered,
    Push,
    TryAgain,
    error_in,
    post,
    retry_after,
)

_SCOPE = "https://www.googleapis.com/auth/firebase.messaging"
_LONGEST_LIFE_SECONDS = 28 * 24 * 60 * 60
# An access token lasts an hour.
_RENEW_SECONDS = 30 * 60


def check_address(address: str) -> str:
    if not settings.UNO_FCM_CREDENTIALS:
        raise Invalid("channel", "This server is not set up for FCM.")
    if not re.fullmatch(r"[\w:.-]+", address, re.ASCII):
        raise Invalid("address", "Must be the app's FCM registration token.")
    return address


def send(push: Push, address: str, secret: str) -> None:
    project, token = _access(settings.UNO_FCM_CREDENTIALS, int(time.time() // _RENEW_SECONDS))
    response = post(
        f"{settings.UNO_FCM_URL}/v1/projects/{project}/messages:send",
        http2=False,
        headers={"Authorization": f"Bearer {token}"},
        json={"message": _message(push, address)},
    )
    if response.is_success:
        return
    # Only an FcmError is about the device. A plain 400 or 404 is about our request or project.
    details = error_in(response).get("error", {}).get("details", [])
    code = next((detail["errorCode"] for detail in details if "errorCode" in detail), "")
    reason = f"HTTP {response.status_code} {code}".strip()
    if code in ("UNREGISTERED", "INVALID_ARGUMENT", "SENDER_ID_MISMATCH"):
        raise AddressGone(reason)
    if response.status_code == 401 and not code:
        _access.cache_clear()
        raise TryAgain(reason)
    if response.status_code == 429 or response.is_server_error:
        raise TryAgain(reason, retry_after(response, 60 if response.status_code == 429 else 0))
    raise NotDelivered(reason)


def _message(push: Push, address: str) -> Json:
    return {
        "token": address,
        "notification": {"title": "UNO", "body": push.sentence},
        # FCM takes only strings here.
        "data": {name: str(value) for name, value in push.facts.items()},
        "android": {
            "priority": "HIGH",
            "ttl": f"{min(push.seconds_to_live, _LONGEST_LIFE_SECONDS)}s",
            "notification": {"tag": push.game},
        },
    }


@lru_cache(maxsize=1)
def _access(credentials: str, period: int) -> tuple[str, str]:
    """The project, and an OAuth token for its service account (RFC 7523)."""
    account, now = json.loads(Path(credentials).read_bytes()), int(time.time())
    claims = {"iss": account["client_email"], "aud": account["token_uri"], "scope": _SCOPE}
    assertion = jwt.encode(
        {**claims, "iat": now, "exp": now + 3600}, account["private_key"], "RS256"
    )
    grant = {"grant_type": "urn:ietf:params:oauth:grant-type:jwt-bearer", "assertion": assertion}
    response = post(account["token_uri"], http2=False, data=grant)
    if not response.is_success:
        raise TryAgain(f"HTTP {response.status_code} on signing in to FCM")
    return account["project_id"], response.json()["access_token"]
