"""Where a device's pushes go, and how they are faring."""

from typing import Annotated, TypedDict

from rest_framework.response import Response

from games.notifications import subscriptions, targets, wishes
from games.notifications.answers import NEW_PUSH_TARGET, DeliveryJson, delivery_json
from games.notifications.channels import webpush, webpush_keys
from games.notifications.channels.roster import CHANNELS
from games.notifications.models import PushTarget
from games.notifications.notices import SENTENCES
from players.authentication import device_of
from unoserver.reading import Json, one_of
from unoserver.refusals import NotFound
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route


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


@Route(
    "PUT me/push",
    "inbox",
    {200: PushTargetJson},
    body=NEW_PUSH_TARGET,
    refusals={409: "limit_reached"},
    examples={"A webhook": {"channel": "webhook", "address": "<your receiver's URL>"}},
)
def set_push_target(request: Request, body: Json) -> Response:
    """Say where this device's pushes go.

    It replaces the whole target, so send the settings each time.
    """
    origin = request.headers.get("Origin", "")
    return _answer(targets.set_target(device_of(request), origin=origin, **body))


@Route("GET me/push", "inbox", {200: PushTargetJson}, refusals={404: "not_found"})
def get_push_target(request: Request) -> Response:
    """See how this device's pushes are faring."""
    if (target := PushTarget.objects.filter(token=device_of(request)).first()) is None:
        raise NotFound("This device has not asked for pushes.")
    return _answer(target)


@Route("DELETE me/push", "inbox", {204: None}, despite_ban=True)
def remove_push_target(request: Request) -> None:
    """Stop this device's pushes."""
    targets.remove_target(device_of(request))


@Route("GET notification-options", "inbox", {200: NotificationOptionsJson}, signed_in=False)
def get_notification_options(request: Request) -> NotificationOptionsJson:
    """See how this server can reach a player."""
    return {
        "channels": [name for name, channel in CHANNELS.items() if channel.is_on()],
        "web_push_key": webpush_keys.server_key() if webpush.is_on() else None,
        "mail": subscriptions.is_on(),
        "types": [{"type": kind, "sentence": it} for kind, it in SENTENCES.items()],
    }
