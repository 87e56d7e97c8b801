from django.db import models
from django.db.models import Q

from games.store.models import Game
from players.models import Player


class Departure(models.Model):
    """A waiting game may have left a player's lists: their seat or their invitation went.

    Whether it is really gone is settled when it is read. The migration makes the player's foreign
    key, with ON DELETE CASCADE.
    """

    pk = models.CompositePrimaryKey("player_id", "game_id")
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    game = models.ForeignKey(
        Game, models.PROTECT, related_name="+", db_index=False, db_constraint=False
    )
    # The transaction that last noted it. See `Horizon`.
    changed_in = models.BigIntegerField()
    at = models.DateTimeField(db_index=True)


class SurplusTable(models.Model):
    """A public game whose host already had several. The lobby lists it after all the others.

    That is settled when the game is made, so that its place in the list never changes.
    """

    game = models.OneToOneField(
        Game, models.PROTECT, primary_key=True, related_name="surplus", db_constraint=False
    )


class Search(models.Model):
    """A player's asking for a quick match, and the table where that has seated them.

    It lasts until they give up the seat, or shortly after the deal.
    """

    pk = models.CompositePrimaryKey("game_id", "player_id")
    game = models.ForeignKey(Game, models.PROTECT, related_name="searches", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="searches")
    # Whether bot accounts may sit down with them.
    takes_bots = models.BooleanField()
    # They have lost the table by no wish of theirs, and a worker is to find them another.
    displaced = models.BooleanField(default=False, db_default=False)
    # The table that they lost last.
    moved_from = models.UUIDField(null=True)
    dealt_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["player"], condition=Q(displaced=True), name="search_displaced")
        ]
