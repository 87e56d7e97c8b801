"""Who wants their notices mailed, and the notices that wait for the next digest.

The migration gives both tables foreign keys with ON DELETE CASCADE.
"""

import secrets

from django.db import models

from games.models.inbox import Notice, Wishes
from players.models import Player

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
    last_sent_at = models.DateTimeField(null=True)
    last_error = models.TextField(default="")
    # Failures in a row.
    attempts = models.IntegerField(default=0)
    # A worker's lease, or the wait after a failure.
    held_until = models.DateTimeField(null=True)


class UnmailedNotice(models.Model):
    notice = models.OneToOneField(
        Notice, models.CASCADE, primary_key=True, related_name="+", db_constraint=False
    )
    # When a worker should next look at it.
    due_at = models.DateTimeField(db_index=True)
