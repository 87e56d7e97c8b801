from django.db import models

from games.audit.receipts import Receipt
from unoserver.database.clock import Now


class PublishedKey(models.Model):
    """The public half of every key that has signed a receipt. The private half is never stored."""

    key_id = models.TextField(primary_key=True)
    public_key = models.TextField()
    first_used_at = models.DateTimeField(db_default=Now())


class Signed(models.Model):
    """The part of a receipt that the rest of the row does not give."""

    key_id = models.TextField()
    signature = models.BinaryField()

    class Meta:
        abstract = True

    def receipt(self, game_id: object, seq: int, head: str | None) -> Receipt:
        return Receipt(str(game_id), seq, head or "", self.key_id, bytes(self.signature).hex())
