"""Where a device's pushes go, and how they are faring."""

from typing import Annotated, TypedDict

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.bodies import Shape
from games.api.shapes import time_json
from games.engine.reading import Text, Word
from games.errors import NotFound
from games.models import Delivery, PushTarget
from games.notifications import targets
from games.notifications.channels import CHANNELS
from players.authentication import device_of
from unoserver.rest.fields import one_of
from unoserver.rest.schema import operation
from unoserver.rest.typed_answers import Time

NEW_PUSH_TARGET = Shape(
    "NewPushTarget",
    {"channel": Word(tuple(CHANNELS)), "address": Text(2000)},
    required=("channel", "address"),
    notes={
        "address": "A webhook's URL, an FCM registration token, or an APNs device token as hex."
    },
)


class DeliveryJson(TypedDict):
    notice: str
    status: Annotated[str, one_of(Delivery.STATUSES)]
    attempts: int
    next_attempt_at: Time | None
    last_error: str | None


class PushTargetJson(TypedDict):
    channel: Annotated[str, one_of(CHANNELS)]
    address: str
    secret: Annotated[str | None, "Verifies a webhook's signatures."]
    dropped_because: Annotated[str | None, "If set, nothing is sent until the target is set again."]
    deliveries: Annotated[list[DeliveryJson], "The latest twenty, the newest first."]


def delivery_json(delivery: Delivery) -> DeliveryJson:
    return {
        "notice": str(delivery.notice_id),
        "status": delivery.status,
        "attempts": delivery.attempts,
        "next_attempt_at": time_json(delivery.due_at),
        "last_error": delivery.last_error or None,
    }


def push_target_json(target: PushTarget) -> PushTargetJson:
    return {
        "channel": target.channel,
        "address": target.address,
        "secret": target.secret or None,
        "dropped_because": target.dropped_because or None,
        "deliveries": [delivery_json(it) for it in target.deliveries.order_by("-pk")[:20]],
    }


def _answer(target: PushTarget) -> Response:
    # It may hold a webhook's secret, so it is neither cached nor compressed.
    return Response(push_target_json(target), headers={"Cache-Control": "no-store"})


class PushTargetView(APIView):
    @operation(
        "setPushTarget",
        "Say where this device's pushes go",
        tag="inbox",
        body=NEW_PUSH_TARGET,
        answers={200: PushTargetJson},
        refusals={409: "limit_reached"},
    )
    def put(self, request: Request) -> Response:
        return _answer(targets.set_target(device_of(request), **NEW_PUSH_TARGET.read(request)))

    @operation(
        "getPushTarget",
        "See how this device's pushes are faring",
        tag="inbox",
        answers={200: PushTargetJson},
        refusals={404: "not_found"},
    )
    def get(self, request: Request) -> Response:
        if (target := PushTarget.objects.filter(token=device_of(request)).first()) is None:
            raise NotFound("This device has not asked for pushes.")
        return _answer(target)

    @operation("removePushTarget", "Stop this device's pushes", tag="inbox", answers={204: None})
    def delete(self, request: Request) -> Response:
        targets.remove_target(device_of(request))
        return Response(status=204)
