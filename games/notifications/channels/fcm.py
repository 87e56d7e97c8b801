"""Firebase Cloud Messaging, by its HTTP v1 API."""

import json
import re
import time
from functools import lru_cache
from pathlib import Path

import httpx
import jwt
from django.conf import settings

from games.notifications.channels import apns
from games.notifications.channels.channel import AddressGone, AddressInDoubt, Push
from games.notifications.channels.http import error_in, post, retry_after
from unoserver.outbox import NotSent, TryAgain
from unoserver.reading import Json
from unoserver.refusals import Invalid

_SCOPE = "https://www.googleapis.com/auth/firebase.messaging"
_ACCOUNT = "Check that UNO_FCM_CREDENTIALS is a live key of the app's own project, and may send."
# An access token lasts an hour.
_RENEW_SECONDS = 30 * 60


def is_on() -> bool:
    return bool(settings.UNO_FCM_CREDENTIALS)


def check_address(address: str) -> str:
    if not is_on():
        raise Invalid("channel", "This server is not set up for FCM.")
    if not re.fullmatch(r"[\w:.-]+", address, re.ASCII):
        raise Invalid("address", "Must be the app's FCM registration token.")
    return address


def send(push: Push, address: str, secret: str) -> None:
    send_message(_message(push, address))


def send_message(message: Json) -> None:
    project, token = _access(settings.UNO_FCM_CREDENTIALS, int(time.time() // _RENEW_SECONDS))
    response = post(
        f"{settings.UNO_FCM_URL}/v1/projects/{project}/messages:send",
        http2=False,
        headers={"Authorization": f"Bearer {token}"},
        json={"message": message},
    )
    if not response.is_success:
        raise _refusal(response)


def try_out() -> str:
    project, _ = _access(settings.UNO_FCM_CREDENTIALS, 0)
    return f"Google signs in the service account of the project {project}."


def _refusal(response: httpx.Response) -> NotSent:
    error, status = error_in(response).get("error", {}), response.status_code
    details = error.get("details", [])
    code = next((detail["errorCode"] for detail in details if "errorCode" in detail), "")
    fields = [it.get("field") for detail in details for it in detail.get("fieldViolations", ())]
    reason = f"HTTP {status} {code}".strip()
    # `INVALID_ARGUMENT` may as well be about our message, so the answer has to name the token.
    names_token = "message.token" in fields or "registration token" in error.get("message", "")
    if code == "UNREGISTERED" or (status == 400 and names_token):
        return AddressGone(reason)
    if code == "SENDER_ID_MISMATCH":
        return AddressInDoubt(reason).advising(_ACCOUNT)
    if code == "THIRD_PARTY_AUTH_ERROR":
        return TryAgain(reason).advising("Check the APNs key in the Firebase project's settings.")
    if status == 401:
        _access.cache_clear()
    if status in (401, 403, 404):
        return TryAgain(reason).advising(_ACCOUNT)
    if status == 429 or response.is_server_error:
        return TryAgain(reason, retry_after(response, 60 if status == 429 else 0))
    return NotSent(reason).advising(f"It refused the message itself. Fields: {fields}.")


def _message(push: Push, address: str) -> Json:
    keys = {"body_loc_key": push.loc_key, "body_loc_args": push.loc_args} if push.localized else {}
    # From Android 8 a sound belongs to a channel, which only the app can make.
    quietly = {"channel_id": "quiet", "notification_priority": "PRIORITY_LOW"}
    loudness: Json = quietly if push.silent else {"sound": "default"}
    # A body would win over the keys on an iPhone.
    body = {} if push.localized else {"body": push.body_for_phones}
    return {
        **(bare := bare_message(push, address)),
        "notification": {"title": settings.UNO_APP_NAME, **body},
        "android": {**bare["android"], "notification": {"tag": push.tag, **keys, **loudness}},
    }


def bare_message(push: Push, address: str, **more_data: object) -> Json:
    """Make a message with nothing for Android itself to show."""
    data = {**push.facts, "badge": push.badge, **more_data}
    return {
        "token": address,
        # FCM takes only strings here.
        "data": {name: str(value) for name, value in data.items()},
        "android": {"priority": "HIGH", "ttl": f"{push.seconds_to_live}s"},
        "apns": {"headers": apns.headers_of(push), "payload": {"aps": apns.aps_of(push)}},
    }


@lru_cache(maxsize=1)
def _access(credentials: str, period: int) -> tuple[str, str]:
    """Get the project's id, and an OAuth token for its service account (RFC 7523)."""
    account, now = json.loads(Path(credentials).read_bytes()), int(time.time())
    claims = {"iss": account["client_email"], "aud": account["token_uri"], "scope": _SCOPE}
    assertion = jwt.encode(
        {**claims, "iat": now, "exp": now + 3600}, account["private_key"], "RS256"
    )
    grant = {"grant_type": "urn:ietf:params:oauth:grant-type:jwt-bearer", "assertion": assertion}
    response = post(account["token_uri"], http2=False, data=grant)
    if not response.is_success:
        failure = TryAgain(
            f"HTTP {response.status_code} on signing in to FCM", retry_after(response)
        )
        raise failure.advising(_ACCOUNT if response.is_client_error else "")
    return account["project_id"], response.json()["access_token"]
