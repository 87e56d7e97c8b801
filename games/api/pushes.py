"""Where a device's pushes go, and how they are faring."""

from typing import Annotated, TypedDict

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import wishes
from games.api.bodies import Shape
from games.engine.reading import Json, Text, Word, read_flag
from games.errors import NotFound
from games.models import Delivery, PushTarget
from games.notifications import subscriptions, targets, webpush, webpush_keys
from games.notifications.channels import CHANNELS
from games.notifications.notices import SENTENCES
from players.authentication import device_of
from unoserver.rest.fields import one_of
from unoserver.rest.schema import operation
from unoserver.rest.times import time_json
from unoserver.rest.typed_answers import Time

_WEB_PUSH_KEYS = Shape(
    "WebPushKeys",
    {"p256dh": Text(100), "auth": Text(30)},
    required=("p256dh", "auth"),
    about="For the channel `web`: the `keys` of the browser's subscription, in base64url.",
)
NEW_PUSH_TARGET = Shape(
    "NewPushTarget",
    {
        "channel": Word(tuple(CHANNELS)),
        "address": Text(2000),
        "keys": _WEB_PUSH_KEYS,
        **wishes.FIELDS,
        "localized": read_flag,
    },
    required=("channel", "address"),
    notes={
        "address": "A webhook's URL, an FCM registration token, an APNs device token as hex, "
        "or the `endpoint` of a browser's subscription.",
        **wishes.NOTES,
        "localized": "Whether to send keys, such as `uno_your_turn`, for the app to translate.",
    },
    nullable=("keys", *wishes.FIELDS, "localized"),
)


class DeliveryJson(TypedDict):
    notice: str
    status: Annotated[str, one_of(Delivery.STATUSES)]
    attempts: int
    next_attempt_at: Time | None
    last_error: str | None


class PushTargetJson(wishes.WishesJson):
    channel: Annotated[str, one_of(CHANNELS)]
    address: str
    localized: bool
    secret: Annotated[str | None, "Verifies a webhook's signatures."]
    dropped_because: Annotated[str | None, "If set, nothing is sent until the target is set again."]
    deliveries: Annotated[list[DeliveryJson], "The latest twenty, the newest first."]


class NoticeTypeJson(TypedDict):
    type: Annotated[str, one_of(SENTENCES)]
    sentence: Annotated[str, "What a push or a mail says, in English."]


class NotificationOptionsJson(TypedDict):
    channels: Annotated[list[Annotated[str, one_of(CHANNELS)]], "Those that are set up here."]
    web_push_key: Annotated[str | None, "A browser's `applicationServerKey`, in base64url."]
    mail: Annotated[bool, "Whether this server can mail notices."]
    types: list[NoticeTypeJson]


def delivery_json(delivery: Delivery) -> DeliveryJson:
    return {
        "notice": str(delivery.notice_id),
        "status": delivery.status,
        "attempts": delivery.attempts,
        "next_attempt_at": time_json(delivery.due_at),
        "last_error": delivery.last_error or None,
    }


def push_settings_json(target: PushTarget) -> Json:
    """Give all that the device has set, but for a browser's keys."""
    where = {"channel": target.channel, "address": target.address}
    return {**where, **wishes.wishes_json(target), "localized": target.localized}


def push_target_json(target: PushTarget) -> PushTargetJson:
    return {
        "channel": target.channel,
        "address": target.address,
        **wishes.wishes_json(target),
        "localized": target.localized,
        "secret": target.secret if target.channel == "webhook" else None,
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
        """It replaces the whole target, so send the settings each time."""
        body = wishes.read_with_wishes(NEW_PUSH_TARGET, request)
        origin = request.headers.get("Origin", "")
        return _answer(targets.set_target(device_of(request), origin=origin, **body))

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


class NotificationOptionsView(APIView):
    authentication_classes = permission_classes = ()

    @operation(
        "getNotificationOptions",
        "See how this server can reach a player",
        tag="inbox",
        answers={200: NotificationOptionsJson},
        signed_in=False,
    )
    def get(self, request: Request) -> Response:
        options: NotificationOptionsJson = {
            "channels": [name for name, channel in CHANNELS.items() if channel.is_on()],
            "web_push_key": webpush_keys.server_key() if webpush.is_on() else None,
            "mail": subscriptions.is_on(),
            "types": [{"type": kind, "sentence": it} for kind, it in SENTENCES.items()],
        }
        return Response(options)
