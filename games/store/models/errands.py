from django.db import models

from games.store.models.game import Game
from players.models import Player
from unoserver.database.clock import Now


class Errand(models.Model):
    """Something that has happened to a player, and that one of their games has yet to follow."""

    # No constraints, so that adding one takes no lock on its game.
    game = models.ForeignKey(Game, models.PROTECT, related_name="+", db_constraint=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_constraint=False)
    kind = models.TextField()
    created_at = models.DateTimeField(db_default=Now())
    due_at = models.DateTimeField(db_default=Now(), db_index=True)
    attempts = models.IntegerField(default=0, db_default=0)
