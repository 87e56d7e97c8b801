"""Where a device's pushes go."""

from collections.abc import Sequence

from django.db import transaction

from games.notifications.channels import webhook, webpush
from games.notifications.channels.roster import CHANNELS
from games.notifications.models import PushTarget
from players import accounts
from players.errors import LimitReached
from players.models import Token
from unoserver.database import clock
from unoserver.reading import Json
from unoserver.refusals import Invalid

MOST_WEBHOOKS = 10
MOST_BROWSERS = 20


def set_target(
    token: Token,
    channel: str,
    address: str,
    *,
    keys: Json | None = None,
    origin: str = "",
    types: Sequence[str] | None = None,
    quiet_hours: Json | None = None,
    names: bool = False,
    localized: bool = False,
) -> PushTarget:
    """Replace the device's target. `origin` is that of the page which has subscribed, if any."""
    if keys and channel != "web":
        raise Invalid("keys", "Only the channel web takes keys.")
    address = CHANNELS[channel].check_address(address)
    secret = webpush.secret_of(keys, origin) if channel == "web" else ""
    with transaction.atomic():
        accounts.lock_device(token)
        alike = ("fcm", "fcm_data") if channel.startswith("fcm") else (channel,)
        same = PushTarget.objects.filter(channel__in=alike, address=address)
        if channel == "webhook":
            # Setting it again keeps the secret, so that the request can be repeated.
            kept = same.filter(token=token).values_list("secret", flat=True).first()
            secret = kept or webhook.new_secret()
        else:
            # The phone is now signed in as this device, and must not get another's pushes.
            same.exclude(token=token).delete()
        _require_room(token, channel)
        where = {"channel": channel, "address": address, "secret": secret, "dropped_because": ""}
        how = {"types": types, "quiet_hours": quiet_hours, "names": names, "localized": localized}
        target, _ = PushTarget.objects.update_or_create(token=token, defaults={**where, **how})
        # What the old quiet hours have held is looked at again.
        now = clock.now()
        target.deliveries.filter(attempts=0, due_at__gt=now).update(due_at=now)
        return target


def _require_room(token: Token, channel: str) -> None:
    """Bound the requests that one notice can make the server send to URLs of a player's choice."""
    mine = PushTarget.objects.filter(token__player=token.player, channel=channel)
    others = mine.exclude(token=token)
    if channel == "webhook" and others.count() >= MOST_WEBHOOKS:
        raise LimitReached(f"You have {MOST_WEBHOOKS} webhooks. Remove one first.")
    if channel == "web" and others.filter(dropped_because="").count() >= MOST_BROWSERS:
        raise LimitReached(f"{MOST_BROWSERS} browsers get your pushes. Sign one out first.")


def remove_target(token: Token) -> None:
    PushTarget.objects.filter(token=token).delete()
