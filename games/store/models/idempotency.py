from django.db import models

from players.models import Player
from unoserver.database.clock import Now


class IdempotencyKey(models.Model):
    """A request that has been carried out, written in the same transaction as its effect."""

    pk = models.CompositePrimaryKey("player_id", "key")
    # No constraint: checking it would lock the player's row at every move.
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    key = models.TextField()
    fingerprint = models.BinaryField()
    created_at = models.DateTimeField(db_default=Now())
    # JSON: the first answer, or for a move, where in the history to rebuild it from.
    memo = models.TextField(default="")
    # A move's key has none.
    expires_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["expires_at"],
                condition=models.Q(expires_at__isnull=False),
                name="key_expiry",
            )
        ]
