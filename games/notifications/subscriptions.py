"""Asking for notices by mail, and stopping them."""

import re
from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from games.notifications.models import USUAL_HOURS_APART, MailSubscription, UnmailedNotice
from players import accounts, mail
from players.models import Player, Token
from unoserver.database import clock
from unoserver.reading import Json
from unoserver.refusals import Invalid


def is_on() -> bool:
    """Say whether digests can be sent. Each has a link to unsubscribe, which needs our address."""
    return mail.is_on() and bool(settings.UNO_PUBLIC_URL)


def of(player: Player) -> MailSubscription:
    return MailSubscription.objects.filter(player=player).first() or MailSubscription()


@transaction.atomic
def subscribe(
    device: Token,
    types: Sequence[str] | None = None,
    quiet_hours: Json | None = None,
    names: bool = False,
    hours_apart: int = USUAL_HOURS_APART,
    time_zone: str = "",
) -> MailSubscription:
    if not is_on():
        raise Invalid("email", "This server is not set up to mail notices.")
    if not accounts.lock_device(device).email:
        raise Invalid("email", "Confirm an email address first.")
    wishes = {"types": types, "quiet_hours": quiet_hours, "names": names, "time_zone": time_zone}
    subscription, _ = MailSubscription.objects.update_or_create(
        player_id=device.player_id, defaults={**wishes, "hours_apart": hours_apart, "active": True}
    )
    # What the old settings have held is looked at again.
    UnmailedNotice.objects.filter(notice__player=device.player_id).update(due_at=clock.now())
    return subscription


def with_code(code: str) -> QuerySet[MailSubscription]:
    """Find a subscription by the end of its link, with whatever was copied along with that."""
    return MailSubscription.objects.filter(code=re.sub("[^0-9a-f]", "", code.lower()))


def unsubscribe(subscriptions: QuerySet[MailSubscription]) -> None:
    with transaction.atomic():
        subscriptions.update(active=False)
        UnmailedNotice.objects.filter(notice__player__in=subscriptions.values("player")).delete()
