"""What a player should know, and the pushes and mails that hint at it.

Rows that someone else's move writes have no foreign key constraint on the player or the device:
a sign-out at that very moment must not make the move fail. The migration makes the foreign keys of
the digests' tables, with ON DELETE CASCADE.
"""

import secrets

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import HashIndex
from django.db import models
from django.db.models import Q

from games.store.models import Game
from players.models import Player, Token


class Notice(models.Model):
    """An item of the inbox, stored with the move that caused it."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="notices", db_index=False, db_constraint=False
    )
    # Null if it is about no game. Then `seq`, `turn` and `round` are 0.
    game = models.ForeignKey(
        Game, models.PROTECT, null=True, related_name="+", db_index=False, db_constraint=False
    )
    # The id of the tournament that it is about, if any.
    tournament = models.UUIDField(null=True)
    type = models.TextField()
    # Words of its own, in place of its type's sentence.
    text = models.TextField(default="", db_default="")
    seq = models.IntegerField()
    # The table's `turns_begun` and `round`, by which a push is known to be out of date.
    turn = models.IntegerField()
    round = models.IntegerField()
    created_at = models.DateTimeField()
    read = models.BooleanField()

    class Meta:
        indexes = [
            models.Index(fields=["player", "-id"], name="inbox"),
            models.Index(fields=["player", "-id"], condition=Q(read=False), name="inbox_unread"),
            models.Index(
                fields=["player", "created_at"], condition=Q(type="invited"), name="inbox_invited"
            ),
        ]


class Wishes(models.Model):
    """What a player wants to be told through one channel, and when."""

    # The types of notice. Null stands for all, including those that are added later.
    types = ArrayField(models.TextField(), null=True)
    # `start`, `end` and `time_zone`.
    quiet_hours = models.JSONField(null=True)
    # Whether the other players are named.
    names = models.BooleanField(default=False, db_default=False)

    class Meta:
        abstract = True

    def wants(self, kind: str) -> bool:
        return self.types is None or kind in self.types


class PushTarget(Wishes):
    """Where one device's pushes go. It is deleted with the device's token."""

    token = models.OneToOneField(Token, models.CASCADE, primary_key=True, related_name="+")
    channel = models.TextField()
    address = models.TextField()
    # A webhook's signing secret, or the keys of a browser's subscription.
    secret = models.TextField(default="")
    # Whether the app translates the words itself.
    localized = models.BooleanField(default=False, db_default=False)
    # Set once the receiver has said that the address is gone for good.
    dropped_because = models.TextField(default="")

    class Meta:
        indexes = [HashIndex(fields=["address"], name="push_address")]


class Delivery(models.Model):
    STATUSES = ("pending", "delivered", "out_of_date", "failed", "merged")

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="+")
    target = models.ForeignKey(
        PushTarget, models.CASCADE, related_name="deliveries", db_constraint=False
    )
    status = models.TextField(default="pending")
    attempts = models.IntegerField(default=0)
    # The next attempt, while it is pending.
    due_at = models.DateTimeField(null=True)
    last_error = models.TextField(default="")

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="delivery_due")
        ]


USUAL_HOURS_APART = 6


def new_code() -> str:
    return secrets.token_hex(16)


class MailSubscription(Wishes):
    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="+", db_constraint=False
    )
    # The row outlives an unsubscription, so that the link in an old mail always works.
    active = models.BooleanField(default=False)
    # It is in every mail's link, and can do nothing but unsubscribe.
    code = models.TextField(unique=True, default=new_code)
    hours_apart = models.SmallIntegerField(default=USUAL_HOURS_APART)
    # The IANA name of the zone in which deadlines are given. If empty, that of the quiet hours.
    time_zone = models.TextField(default="", db_default="")
    last_sent_at = models.DateTimeField(null=True)
    last_error = models.TextField(default="")
    # Failures in a row.
    attempts = models.IntegerField(default=0)
    # A worker's lease, or the wait after a failure.
    held_until = models.DateTimeField(null=True)

    @property
    def zone_name(self) -> str:
        return self.time_zone or (self.quiet_hours or {}).get("time_zone", "UTC")


class UnmailedNotice(models.Model):
    notice = models.OneToOneField(
        Notice, models.CASCADE, primary_key=True, related_name="+", db_constraint=False
    )
    # When a worker should next look at it.
    due_at = models.DateTimeField(db_index=True)
