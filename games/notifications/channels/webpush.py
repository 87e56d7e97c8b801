"""Web Push (RFC 8030), to whichever service a player's browser has subscribed with."""

import json
import re
from email.utils import parseaddr

import httpx
from django.conf import settings

from games.notifications.channels import player_urls, webpush_keys
from games.notifications.channels.channel import AddressGone, Push
from games.notifications.channels.http import retry_after
from games.notifications.channels.webpush_keys import from_base64url
from unoserver.outbox import NotSent, TryAgain
from unoserver.reading import Json
from unoserver.refusals import Invalid

_HTTPS_ORIGIN = re.compile(r"https://[a-z0-9.-]{1,253}(:[0-9]{1,5})?")


def is_on() -> bool:
    return bool(settings.UNO_VAPID_KEY)


def check_address(address: str) -> str:
    if not is_on():
        raise Invalid("channel", "This server is not set up for Web Push.")
    return player_urls.check(address)


def secret_of(keys: Json | None, origin: str) -> str:
    """Check a subscription's keys, and put them as they are stored, with the page's origin."""
    if keys is None:
        raise Invalid("keys", "The channel web needs the subscription's keys.")
    try:
        # In its long form, which is the one that goes into the message's key.
        is_key = len(point := from_base64url(keys["p256dh"])) == 65 and point[0] == 4
        webpush_keys.public_key_from(point)
    except ValueError:
        is_key = False
    if not is_key:
        raise Invalid("keys.p256dh", "Must be a P-256 public key of 65 bytes, in base64url.")
    if not re.fullmatch(r"[\w+/-]{22}(==)?", keys["auth"], re.ASCII):
        raise Invalid("keys.auth", "Must be 16 bytes, in base64url.")
    return json.dumps({**keys, "origin": origin if _HTTPS_ORIGIN.fullmatch(origin) else ""})


def send(push: Push, address: str, secret: str) -> None:
    if not is_on():
        raise TryAgain("Not set up").advising("Set UNO_VAPID_KEY for the worker too.")
    url, stored = httpx.URL(address), json.loads(secret)
    origin = f"{url.scheme}://{url.netloc.decode()}"
    headers = {
        "Authorization": webpush_keys.authorization(origin, _contact(stored["origin"])),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(push.seconds_to_live),
        "Urgency": "normal" if push.silent else "high",
        # No `Topic`: FCM delays all but 20 such pushes. The service worker's `tag` replaces them.
    }
    keys = (from_base64url(stored[name]) for name in ("p256dh", "auth"))
    response = player_urls.post(url, headers, webpush_keys.encrypt(_message(push), *keys))
    if response.is_success:
        return
    reason = f"HTTP {response.status_code}"
    if response.status_code in (404, 410):
        raise AddressGone(reason)
    if response.status_code in (408, 429) or response.is_server_error:
        raise TryAgain(reason, retry_after(response))
    # One service may refuse what the others take, so this never counts against the address.
    raise NotSent(reason).advising(
        f"If {url.host} is a browser's push service, check that UNO_VAPID_KEY has not changed, "
        "and that UNO_PUBLIC_URL is a public https URL."
    )


def _message(push: Push) -> bytes:
    words = {"title": settings.UNO_APP_NAME, "body": push.body}
    keys = {"loc_key": push.loc_key, "loc_args": push.loc_args} if push.localized else {}
    message = {**push.facts, **words, **keys, "badge": push.badge, "silent": push.silent}
    return json.dumps(message, ensure_ascii=False).encode()


def _contact(page_origin: str) -> str:
    """Say who is sending. Apple refuses a made-up host, so the page's own is the next best."""
    if settings.UNO_PUBLIC_URL.startswith("https://"):
        return settings.UNO_PUBLIC_URL
    return page_origin or f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
