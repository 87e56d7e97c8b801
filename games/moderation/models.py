"""What players report, and what moderators do. The migration makes the players' foreign keys."""

import uuid
from typing import Literal, get_args

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.store.models import Game
from players.models import Player
from unoserver.database.clock import Now

Reason = Literal["name", "harassment", "spam", "cheating", "stalling", "other"]
Action = Literal[
    "ban", "lift_ban", "rename", "reset_rating", "sign_out", "end_game", "close_report"
]
REASONS: tuple[Reason, ...] = get_args(Reason)


class Report(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    # It outlives its reporter, since people who are harassed often leave.
    reporter = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", db_constraint=False
    )
    # While it is open, it outlives its player too, until `kept_until`.
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", db_constraint=False
    )
    kept_until = models.DateTimeField(null=True)
    # Kept, or a player could change the name that was reported before a moderator sees it.
    username = models.TextField("name at the time")
    game = models.ForeignKey(
        Game, models.PROTECT, null=True, related_name="+", db_index=False, db_constraint=False
    )
    reason = models.TextField()
    text = models.TextField(default="")
    created_at = models.DateTimeField(db_default=Now())
    closed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], condition=Q(closed_at=None), name="report_queue"),
            models.Index(fields=["kept_until"], condition=Q(player=None), name="report_of_nobody"),
        ]

    def __str__(self) -> str:
        return f"Report of {self.username} ({self.reason})"


class QueueMail(models.Model):
    """When a moderator may next be mailed that reports are open."""

    moderator = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    due_at = models.DateTimeField(db_default=Now())
    attempts = models.IntegerField(default=0)


class ModeratorAction(models.Model):
    """A line of the moderators' log. It is deleted with the player whom it is about."""

    at = models.DateTimeField(db_default=Now())
    # A name and not a link, so that it outlives the moderator's account.
    moderator = models.TextField()
    action = models.TextField()
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="+", db_constraint=False
    )
    game = models.ForeignKey(
        Game, models.PROTECT, null=True, related_name="+", db_index=False, db_constraint=False
    )
    # What changed, such as the old name and the new.
    change = models.TextField(default="")
    reason = models.TextField()

    def __str__(self) -> str:
        return f"{self.action} by {self.moderator}"
