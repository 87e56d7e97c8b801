"""Where a device's pushes go."""

from django.db import transaction

from games.models import PushTarget
from games.notifications import webhook
from games.notifications.channels import CHANNELS
from players import services as accounts
from players.errors import LimitReached
from players.models import Token

MOST_WEBHOOKS = 10


def set_target(token: Token, channel: str, address: str) -> PushTarget:
    address = CHANNELS[channel].check_address(address)
    with transaction.atomic():
        accounts.lock_device(token)
        same = PushTarget.objects.filter(channel=channel, address=address)
        # Setting it again keeps a webhook's secret, so that the request can be repeated.
        secret = same.filter(token=token).values_list("secret", flat=True).first()
        if channel == "webhook":
            others = PushTarget.objects.filter(token__player=token.player, channel=channel)
            if others.exclude(token=token).count() >= MOST_WEBHOOKS:
                raise LimitReached(f"You have {MOST_WEBHOOKS} webhooks. Remove one first.")
            secret = secret or webhook.new_secret()
        else:
            # The phone is now signed in as this device, and must not get another's pushes.
            same.exclude(token=token).delete()
        fields = {"channel": channel, "address": address, "secret": secret or ""}
        return PushTarget.objects.update_or_create(
            token=token, defaults={**fields, "dropped_because": ""}
        )[0]


def remove_target(token: Token) -> None:
    PushTarget.objects.filter(token=token).delete()
