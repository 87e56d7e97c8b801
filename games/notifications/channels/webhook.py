"""Signed webhooks, as Standard Webhooks specifies them."""

import base64
import json
import secrets
from datetime import UTC, datetime

import httpx
from standardwebhooks import Webhook

from games.notifications.channels import player_urls
from games.notifications.channels.channel import AddressGone, Push
from games.notifications.channels.http import retry_after
from unoserver.outbox import TryAgain


def new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


def is_on() -> bool:
    return True


def check_address(address: str) -> str:
    return player_urls.check(address)


def send(push: Push, address: str, secret: str) -> None:
    body = json.dumps({"type": push.type, "timestamp": push.at, "data": push.facts})
    message_id, now = f"msg_{push.id}", datetime.now(UTC)
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(message_id, now, body),
    }
    response = player_urls.post(httpx.URL(address), headers, body.encode())
    if response.status_code == httpx.codes.GONE:
        raise AddressGone("HTTP 410")
    if not response.is_success:
        raise TryAgain(f"HTTP {response.status_code}", retry_after(response))
