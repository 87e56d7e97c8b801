"""Saving a move's notices with it, and this feature's export, pruning and metrics."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Annotated, Any, TypedDict

from django.db.models import QuerySet
from django.dispatch import receiver
from prometheus_client.core import CounterMetricFamily, Metric
from prometheus_client.registry import Collector

from games.notifications import inbox, wishes
from games.notifications.answers import (
    NEW_PUSH_TARGET,
    DeliveryJson,
    MailSubscriptionJson,
    NoticeJson,
    delivery_json,
    mail_subscription_json,
    notice_json,
)
from games.notifications.models import Delivery, Notice, PushTarget, UnmailedNotice
from games.store import move_parts
from games.store.models.counters import counter_totals
from players import exporting
from players.models import Player, Token
from players.start_over import start_over_asked
from unoserver import pruning
from unoserver.database.batches import in_batches
from unoserver.database.clock import Now
from unoserver.metrics import QUEUE_DEPTH, REGISTRY
from unoserver.reading import Json

NOTICES_LAST = timedelta(days=90)
DELIVERIES_LAST = timedelta(days=7)
_BATCH = 200

move_parts.PARTS.append(inbox.NOTICES_OF_A_MOVE)


@receiver(start_over_asked)
def tell_of_start_over(player: Player, **_: object) -> None:
    inbox.tell([player.pk], "start_over_asked")


class NotificationsExport(TypedDict):
    push_targets: list[Annotated[Json, NEW_PUSH_TARGET]]
    deliveries: Annotated[list[DeliveryJson], "The pushes of the last seven days."]
    mail_subscription: MailSubscriptionJson
    unmailed_notices: Annotated[list[str], "The ids of those that wait for the next digest."]
    inbox: list[NoticeJson]


@exporting.part(NotificationsExport)
def export(device: Token) -> Json:
    player = device.player
    deliveries = Delivery.objects.filter(target__token__player=player).order_by("pk")
    unmailed = UnmailedNotice.objects.filter(notice__player=player).order_by("pk")
    return {
        "push_targets": [
            _settings_json(it) for it in PushTarget.objects.filter(token__player=player)
        ],
        "deliveries": [delivery_json(it) for it in deliveries],
        "mail_subscription": mail_subscription_json(player),
        "unmailed_notices": [str(it.pk) for it in unmailed],
        "inbox": map(notice_json, in_batches(player.notices.all(), ["pk"], _BATCH)),
    }


def _settings_json(target: PushTarget) -> Json:
    """Give all that the device has set, but for a browser's keys."""
    where = {"channel": target.channel, "address": target.address}
    return {**where, **wishes.wishes_json(target), "localized": target.localized}


@pruning.old_rows
def old_notices(now: datetime) -> list[QuerySet[Any]]:
    return [
        pruning.oldest(Delivery.objects.all()).filter(notice__created_at__lt=now - DELIVERIES_LAST),
        pruning.oldest(Notice.objects.all()).filter(created_at__lt=now - NOTICES_LAST),
    ]


class _FailedDeliveries(Collector):
    def collect(self) -> Iterator[Metric]:
        failed = counter_totals().get("failed deliveries", 0)
        yield CounterMetricFamily("uno_failed_deliveries", "Pushes given up on.", failed)


REGISTRY.register(_FailedDeliveries())
QUEUE_DEPTH.labels("pushes").set_function(
    lambda: Delivery.objects.filter(due_at__lte=Now()).count()
)
