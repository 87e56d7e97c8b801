"""The part of a player's export that their requests and pushes have left behind."""

from typing import Annotated, TypedDict

from django.db.models import Count, Min

from games.api.pushes import DeliveryJson, delivery_json
from games.api.shapes import time_json
from games.models import Delivery, IdempotencyKey
from players.models import Player
from unoserver.rest.typed_answers import Time


class KeptKeysJson(TypedDict):
    """There is one for each move, and each holds only an answer that I have had. So, a count."""

    count: int
    oldest_at: Time | None


class TrafficExport(TypedDict):
    deliveries: Annotated[list[DeliveryJson], "The pushes of the last seven days."]
    idempotency_keys: KeptKeysJson


def traffic_export(player: Player) -> TrafficExport:
    keys = IdempotencyKey.objects.filter(player=player).aggregate(Count("key"), Min("created_at"))
    deliveries = Delivery.objects.filter(target__token__player=player).order_by("pk")
    return {
        "deliveries": [delivery_json(it) for it in deliveries],
        "idempotency_keys": {
            "count": keys["key__count"],
            "oldest_at": time_json(keys["created_at__min"]),
        },
    }
