"""Time that does not count against a player: their vacations, and the server's outages."""

from django.db import models

from games.store.models import Game
from players.models import Player


class Vacation(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="vacations")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()


class Heartbeat(models.Model):
    """One row: when a web process last reached the database, and so could take a move."""

    at = models.DateTimeField()


class Outage(models.Model):
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)
    # The sweep wakes every running game, in the order of their ids, to have it made up for.
    woken_up_to = models.UUIDField(null=True)
    all_woken = models.BooleanField(default=False)


class Stall(models.Model):
    """An outage of one game: a time when a player's move failed because its row stayed locked."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="+", db_constraint=False)
    started_at = models.DateTimeField()
    # The sweep sets it, once it finds the lock free.
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game"], condition=models.Q(ended_at=None), name="one_open_stall"
            )
        ]
