"""Notices, pushes and mail subscriptions, as the routes and the export give them."""

from typing import Annotated, TypedDict

from games.notifications import subscriptions, wishes
from games.notifications.channels.roster import CHANNELS
from games.notifications.models import Delivery, Notice
from games.notifications.notices import SENTENCES, sentence_of
from players.models import Player
from unoserver.reading import Flag, Shape, Text, Time, Word, one_of
from unoserver.rest.times import time_json


class NoticeJson(TypedDict):
    id: str
    type: Annotated[str, one_of(SENTENCES)]
    game: Annotated[str, "Empty if it is about no game."]
    tournament: Annotated[str, "Its id, in a notice of a tournament's own. Otherwise empty."]
    seq: Annotated[int, "The game's `seq` at the time, or else 0."]
    sentence: Annotated[str, "What it says, in English."]
    at: Time
    read: bool


def notice_json(notice: Notice) -> NoticeJson:
    return {
        "id": str(notice.pk),
        "type": notice.type,
        "game": str(notice.game_id or ""),
        "tournament": str(notice.tournament or ""),
        "seq": notice.seq,
        "sentence": sentence_of(notice),
        "at": time_json(notice.created_at),
        "read": notice.read,
    }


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
        "localized": Flag(),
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


def delivery_json(delivery: Delivery) -> DeliveryJson:
    return {
        "notice": str(delivery.notice_id),
        "status": delivery.status,
        "attempts": delivery.attempts,
        "next_attempt_at": time_json(delivery.due_at),
        "last_error": delivery.last_error or None,
    }


class MailSubscriptionJson(wishes.WishesJson):
    subscribed: bool
    address: Annotated[str | None, "My confirmed address. With none, nothing is mailed."]
    hours_apart: int
    time_zone: Annotated[str, "The zone in which deadlines are given."]
    last_sent_at: Annotated[Time | None, "When the mail server last took a digest."]
    last_error: Annotated[str | None, "Why the latest digest was not sent, if it was not."]


def mail_subscription_json(player: Player) -> MailSubscriptionJson:
    subscription = subscriptions.of(player)
    return {
        "subscribed": subscription.active,
        "address": player.email or None,
        **wishes.wishes_json(subscription),
        "hours_apart": subscription.hours_apart,
        "time_zone": subscription.zone_name,
        "last_sent_at": time_json(subscription.last_sent_at),
        "last_error": subscription.last_error or None,
    }
