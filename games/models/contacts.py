"""Whom a player keeps away from, and whom they keep at hand. The other is told of neither.

Their foreign keys are made by the migration, with ON DELETE CASCADE.
"""

from django.db import models

from games.models.clock import Now
from players.models import Player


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


class Friend(Contact):
    """Someone whom the owner wants to play again, and takes invitations from."""
