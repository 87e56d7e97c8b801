"""How many of a worker's push threads one device, player, receiver or channel may hold at once.

The threads are this process's own, so it keeps the count itself.
"""

import time
from collections import Counter
from typing import NamedTuple
from uuid import UUID

from django.db.models import Case, F, Func, OuterRef, Q, QuerySet, Subquery, TextField, Value, When
from django.db.models.functions import Coalesce

from games.notifications.channels import player_urls
from games.notifications.models import Delivery, PushTarget

# Of the eight threads. A receiver is a URL's host and port, or else FCM or APNs.
MOST_THREADS = {"device": 1, "player": 2, "receiver": 4, "channel": 6}
# The webhooks of all the players who have lately had a slow one share this many.
MOST_SLOW_THREADS = 2
SLOW_SECONDS = 2.0
STAYS_SLOW_SECONDS = 600.0
_MOST_SLOW_PLAYERS = 1000
_HOST_AND_PORT = "://(?:[^/?#]*@)?([^/?#]*)"


class Destination(NamedTuple):
    """Where a delivery goes."""

    device: UUID
    player: UUID
    receiver: str
    channel: str

    @classmethod
    def of(cls, delivery: Delivery) -> "Destination":
        """Read it from a delivery of `with_destinations`."""
        return cls(*(getattr(delivery, name) for name in cls._fields))


def with_destinations(deliveries: QuerySet[Delivery]) -> QuerySet[Delivery]:
    """Give each delivery the fields of its `Destination`."""
    # Not a join, which would hide a delivery that was queued just as its device signed out.
    target = PushTarget.objects.filter(pk=OuterRef("target_id"))
    host = Func("address", Value(_HOST_AND_PORT), function="substring", output_field=TextField())
    receiver = target.values(name=Coalesce(host, "channel"))
    # A player chooses a browser's endpoint as freely as a webhook, so it counts as one.
    kind = Case(
        When(channel__in=player_urls.CHANNELS, then=Value("webhook")),
        default="channel",
        output_field=TextField(),
    )
    return deliveries.annotate(
        device=F("target_id"),
        player=F("notice__player_id"),
        receiver=Coalesce(Subquery(receiver), Value(""), output_field=TextField()),
        channel=Coalesce(Subquery(target.values(kind=kind)), Value(""), output_field=TextField()),
    )


class Shares:
    """The deliveries under way. The caller keeps two threads from using it at once."""

    def __init__(self) -> None:
        self._begun_at: dict[Destination, float] = {}
        self._slow_at: dict[UUID, float] = {}

    def begin(self, destination: Destination) -> None:
        self._begun_at[destination] = time.monotonic()

    def end(self, destination: Destination) -> None:
        self._note_slow_webhooks()
        del self._begun_at[destination]

    def used_up(self) -> Q:
        """Match the deliveries, of `with_destinations`, that have to wait for their share."""
        self._note_slow_webhooks()
        waits = Q()
        for name, most in MOST_THREADS.items():
            held = Counter(getattr(destination, name) for destination in self._begun_at)
            waits |= Q(**{f"{name}__in": [key for key in held if held[key] >= most]})
        slow = [
            it for it in self._begun_at if it.channel == "webhook" and it.player in self._slow_at
        ]
        if len(slow) >= MOST_SLOW_THREADS:
            waits |= Q(channel="webhook", player__in=list(self._slow_at))
        return waits

    def _note_slow_webhooks(self) -> None:
        """Note each slow webhook's player, since a new URL or a new device costs them nothing."""
        now = time.monotonic()
        for destination, begun_at in self._begun_at.items():
            if destination.channel == "webhook" and now - begun_at >= SLOW_SECONDS:
                # Taken out first, so that the players stay in the order of their times.
                self._slow_at.pop(destination.player, None)
                self._slow_at[destination.player] = now
        latest = list(self._slow_at.items())[-_MOST_SLOW_PLAYERS:]
        self._slow_at = {player: at for player, at in latest if now - at < STAYS_SLOW_SECONDS}
