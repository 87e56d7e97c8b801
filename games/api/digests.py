"""Notices by mail. They belong to the account, where pushes belong to a device."""

from typing import Annotated

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import wishes
from games.api.bodies import Shape
from games.engine.reading import Integer
from games.models import MailSubscription
from games.models.digests import USUAL_HOURS_APART
from games.notifications import subscriptions
from players.authentication import device_of, player_of
from players.models import Player
from unoserver.rest.schema import operation
from unoserver.rest.times import time_json
from unoserver.rest.typed_answers import Time

_NEW_SUBSCRIPTION = Shape(
    "NewMailSubscription",
    {**wishes.FIELDS, "hours_apart": Integer(1, 168)},
    notes={
        **wishes.NOTES,
        "hours_apart": f"The least time between two digests. By default, {USUAL_HOURS_APART}. "
        "A reminder of a deadline waits for one hour at most.",
    },
)


class MailSubscriptionJson(wishes.WishesJson):
    subscribed: bool
    address: Annotated[str | None, "My confirmed address. With none, nothing is mailed."]
    hours_apart: int
    last_sent_at: Annotated[Time | None, "When the mail server last took a digest."]
    last_error: Annotated[str | None, "Why the latest digest was not sent, if it was not."]


def mail_subscription_json(player: Player) -> MailSubscriptionJson:
    subscription = subscriptions.of(player)
    return {
        "subscribed": subscription.active,
        "address": player.email or None,
        **wishes.wishes_json(subscription),
        "hours_apart": subscription.hours_apart,
        "last_sent_at": time_json(subscription.last_sent_at),
        "last_error": subscription.last_error or None,
    }


def _answer(request: Request) -> Response:
    return Response(mail_subscription_json(player_of(request)))


class MailSubscriptionView(APIView):
    @operation(
        "setMailSubscription",
        "Have my notices mailed",
        tag="inbox",
        body=_NEW_SUBSCRIPTION,
        answers={200: MailSubscriptionJson},
    )
    def put(self, request: Request) -> Response:
        """It takes a confirmed address, and replaces all of the settings."""
        body = wishes.read_with_wishes(_NEW_SUBSCRIPTION, request)
        subscriptions.subscribe(device_of(request), **body)
        return _answer(request)

    @operation(
        "getMailSubscription",
        "See whether my notices are mailed",
        tag="inbox",
        answers={200: MailSubscriptionJson},
    )
    def get(self, request: Request) -> Response:
        return _answer(request)

    @operation(
        "removeMailSubscription", "Stop mailing my notices", tag="inbox", answers={204: None}
    )
    def delete(self, request: Request) -> Response:
        subscriptions.unsubscribe(MailSubscription.objects.filter(player=player_of(request)))
        return Response(status=204)
