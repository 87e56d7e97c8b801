"""A tournament, its entrants, and their tables and scores in each round.

No link to a player or a game has a constraint, so these tables hinder nothing on a server that
has dropped this folder.
"""

import secrets
import uuid
from typing import Literal

from django.db import models
from django.db.models import Q

from games.store.models import Game
from players.models import Player

Status = Literal["waiting", "active", "finished", "cancelled"]
EndReason = Literal["played", "too_few_entrants", "cancelled", "organiser_gone", "expired"]
Withdrawal = Literal["left", "absent", "removed", "banned", "deleted"]

UNFINISHED = ("waiting", "active")
# The pairings that wait for a worker.
PENDING = Q(state__in=["planned", "ended"])


def new_seed() -> str:
    return secrets.token_hex(16)


class Tournament(models.Model):
    """Its row's lock guards its entrants, pairings and scores too."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.TextField()
    # Null once their account is gone.
    organiser = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="tournaments", db_constraint=False
    )
    visibility = models.TextField()
    invite_code = models.TextField()
    created_at = models.DateTimeField()
    # Without the final.
    rounds = models.SmallIntegerField()
    table_size = models.SmallIntegerField()
    round_seconds = models.IntegerField()
    rules = models.JSONField()
    starts_at = models.DateTimeField(null=True)
    keep_schedule = models.BooleanField(default=False)
    final = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    bots = models.BooleanField(default=False)
    # Of the seating. It is never shown, since a seating that departs from it would betray a block.
    seed = models.TextField(default=new_seed)

    status = models.TextField(default="waiting")
    end_reason = models.TextField(default="")
    # The latest to have been seated, and when. The final is the one after `rounds`.
    round = models.SmallIntegerField(default=0)
    round_began_at = models.DateTimeField(null=True)
    # It grows with every change that a page would show.
    revision = models.IntegerField(default=0)
    # When it starts, expires or seats its next round. Null while it waits for games.
    due_at = models.DateTimeField(null=True)
    # Until then, a worker has been asked to see to it.
    leased_until = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=Q(due_at__isnull=False), name="tournament_due"
            ),
            models.Index(
                fields=["-created_at", "-id"],
                condition=Q(visibility="public", status__in=UNFINISHED),
                name="tournament_public",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def last_round(self) -> int:
        return self.rounds + self.final

    def is_final(self, round_number: int) -> bool:
        return round_number > self.rounds

    def still_in(self) -> "models.QuerySet[Entrant]":
        """Find the entrants who are not withdrawn."""
        return self.entrants.filter(withdrawn="")

    def ranked(self) -> "models.QuerySet[Entrant]":
        """Find the entrants who are in the standings."""
        return self.entrants.filter(rank__isnull=False)

    def save_changed(self) -> None:
        """Save it, under its lock, and let those who watch it know."""
        self.revision += 1
        self.save()


class Entrant(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    # Null once their account is gone. The row stays, as others' tie-breaks count its points.
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="entries", db_constraint=False
    )
    # A `Withdrawal`, or empty for someone who is to be seated.
    withdrawn = models.TextField(default="")
    # The latest round in which they were absent, since they last joined.
    absent_in = models.SmallIntegerField(null=True)
    # Null for someone who is not in the standings, having gone before they were ever seated.
    rank = models.SmallIntegerField(null=True)
    points = models.FloatField(default=0)
    wins = models.SmallIntegerField(default=0)
    opponents_points = models.FloatField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_each")
        ]
        indexes = [models.Index(fields=["tournament", "rank", "id"], name="tournament_standings")]


class Pairing(models.Model):
    """One table of one round, or a bye."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="pairings", db_index=False
    )
    round = models.SmallIntegerField()
    number = models.SmallIntegerField()
    # `planned`, `playing`, `ended` and `scored`, in that order. A bye skips `playing`.
    state = models.TextField(default="planned")
    # Null until it is made, and for a bye.
    game = models.OneToOneField(
        Game, models.PROTECT, null=True, related_name="+", db_constraint=False
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "round", "number"], name="one_pairing_a_table"
            )
        ]
        indexes = [models.Index(fields=["tournament"], condition=PENDING, name="pairing_pending")]


class Score(models.Model):
    """An entrant's seat in one round, and in time their result there."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="scores")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="scores")
    seat = models.SmallIntegerField()
    # Null for a bye, and for a game that is running or was stopped.
    place = models.SmallIntegerField(null=True)
    # See `scoring.WHOLE`. Null until the pairing is scored.
    share = models.SmallIntegerField(null=True)
    won = models.BooleanField(default=False)
    absent = models.BooleanField(default=False)
