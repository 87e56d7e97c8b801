"""The part of a player's export that their requests, pushes and digests have left behind."""

from typing import Annotated, TypedDict

from django.db.models import Count, Min

from games.api.digests import MailSubscriptionJson, mail_subscription_json
from games.api.pushes import DeliveryJson, delivery_json
from games.models import Delivery, IdempotencyKey, UnmailedNotice
from players.models import Player
from unoserver.rest.times import time_json
from unoserver.rest.typed_answers import Time


class KeptKeysJson(TypedDict):
    """There is one for each move, and each holds only an answer that I have had. So, a count."""

    count: int
    oldest_at: Time | None


class TrafficExport(TypedDict):
    deliveries: Annotated[list[DeliveryJson], "The pushes of the last seven days."]
    mail_subscription: MailSubscriptionJson
    unmailed_notices: Annotated[list[str], "The ids of those that wait for the next digest."]
    idempotency_keys: KeptKeysJson


def traffic_export(player: Player) -> TrafficExport:
    keys = IdempotencyKey.objects.filter(player=player).aggregate(Count("key"), Min("created_at"))
    deliveries = Delivery.objects.filter(target__token__player=player).order_by("pk")
    unmailed = UnmailedNotice.objects.filter(notice__player=player).order_by("pk")
    return {
        "deliveries": [delivery_json(it) for it in deliveries],
        "mail_subscription": mail_subscription_json(player),
        "unmailed_notices": [str(it.pk) for it in unmailed],
        "idempotency_keys": {
            "count": keys["key__count"],
            "oldest_at": time_json(keys["created_at__min"]),
        },
    }
