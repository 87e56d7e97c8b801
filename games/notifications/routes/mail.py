"""Notices by mail. They belong to the account, where pushes belong to a device."""

from games.notifications import quiet_hours, subscriptions, wishes
from games.notifications.answers import MailSubscriptionJson, mail_subscription_json
from games.notifications.models import USUAL_HOURS_APART, MailSubscription
from players.authentication import device_of, player_of
from unoserver.reading import Integer, Json, Refined, Shape, Text
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route

_NEW_SUBSCRIPTION = Shape(
    "NewMailSubscription",
    {
        **wishes.FIELDS,
        "hours_apart": Integer(1, 168),
        "time_zone": Refined(Text(64), quiet_hours.checked_zone),
    },
    notes={
        **wishes.NOTES,
        "hours_apart": f"The least time between two digests. By default, {USUAL_HOURS_APART}. "
        "A reminder of a deadline waits for one hour at most.",
        "time_zone": "The IANA name of the zone in which deadlines are given. By default, that of "
        "the quiet hours, or else UTC.",
    },
)


@Route(
    "PUT me/mail",
    "inbox",
    {200: MailSubscriptionJson},
    body=_NEW_SUBSCRIPTION,
    examples={"At most twice a day": {"hours_apart": 12}},
)
def set_mail_subscription(request: Request, body: Json) -> MailSubscriptionJson:
    """Have my notices mailed.

    It takes a confirmed address, and replaces all of the settings.
    """
    subscriptions.subscribe(device_of(request), **body)
    return mail_subscription_json(player_of(request))


@Route("GET me/mail", "inbox", {200: MailSubscriptionJson})
def get_mail_subscription(request: Request) -> MailSubscriptionJson:
    """See whether my notices are mailed."""
    return mail_subscription_json(player_of(request))


@Route("DELETE me/mail", "inbox", {204: None}, despite_ban=True)
def remove_mail_subscription(request: Request) -> None:
    """Stop mailing my notices."""
    subscriptions.unsubscribe(MailSubscription.objects.filter(player=player_of(request)))
