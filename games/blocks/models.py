"""The migration makes these tables' foreign keys, with ON DELETE CASCADE."""

from django.db import models

from players.models import Player
from unoserver.database.clock import Now


class Contact(models.Model):
    """One entry in a list that `owner` keeps of other players."""

    pk = models.CompositePrimaryKey("owner_id", "player_id")
    owner = models.ForeignKey(
        Player, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_constraint=False)
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        abstract = True


class Block(Contact):
    """Keeps two players apart, whichever of them made it."""
