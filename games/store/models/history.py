"""What was done and what followed. The database refuses to change or delete either.

Neither has a foreign key constraint, which would cost a query a row. The statement that writes
them also updates their game, and no game is ever deleted.
"""

from typing import cast

import pgtrigger
from django.db import models

from games.audit.chain import Link
from games.engine.moves import Command
from games.engine.moves import Move as EngineMove
from games.engine.words import Maker, MoveType
from games.store.models import Game
from games.store.models.keys import Signed
from unoserver.database.clock import to_ms


def append_only() -> list[pgtrigger.Trigger]:
    return [pgtrigger.Protect(name="append_only", operation=pgtrigger.Update | pgtrigger.Delete)]


class Move(Signed):
    """A command that changed a game: a player's or a bot's move, a join, a timer."""

    pk = models.CompositePrimaryKey("game_id", "seq")
    game = models.ForeignKey(
        Game, models.PROTECT, related_name="moves", db_index=False, db_constraint=False
    )
    # That of the first event that it made.
    seq = models.IntegerField()
    at = models.DateTimeField()
    seat = models.SmallIntegerField()
    by = models.TextField()
    type = models.TextField()
    # The move's other fields, such as its card.
    details = models.JSONField()

    class Meta:
        triggers = append_only()

    @property
    def command(self) -> Command:
        move = EngineMove(cast(MoveType, self.type), **self.details)
        return Command(move, self.seat, cast(Maker, self.by), to_ms(self.at))


class Event(models.Model):
    pk = models.CompositePrimaryKey("game_id", "seq")
    game = models.ForeignKey(
        Game, models.PROTECT, related_name="events", db_index=False, db_constraint=False
    )
    seq = models.IntegerField()
    # Both exactly as they were hashed.
    public = models.JSONField()
    private = models.JSONField()
    hash = models.BinaryField()

    class Meta:
        triggers = append_only()

    @property
    def link(self) -> Link:
        return Link(self.seq, self.public, self.private, bytes(self.hash).hex())


class Checkpoint(models.Model):
    """The table as of one event. It can be made again from the history, so a game may lack some."""

    pk = models.CompositePrimaryKey("game_id", "seq")
    game = models.ForeignKey(
        Game, models.PROTECT, related_name="checkpoints", db_index=False, db_constraint=False
    )
    seq = models.IntegerField()
    table = models.JSONField()
