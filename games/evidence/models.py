import secrets

import pgtrigger
from django.db import models

from games.store.models import Game
from games.store.models.history import append_only
from players.models import Player


def new_origin() -> str:
    return f"uno-game-server/{secrets.token_hex(16)}"


class Log(models.Model):
    """The public log's one row. Whoever adds entries holds its lock."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    origin = models.TextField(default=new_origin)
    # The search for games that ended before there was a log: how far it is, and whether it is done.
    searched_to = models.UUIDField(null=True)
    has_searched = models.BooleanField(db_default=False)

    class Meta:
        triggers = [
            pgtrigger.Protect(name="kept", operation=pgtrigger.Delete),
            pgtrigger.ReadOnly(name="one_origin", fields=["origin"]),
        ]


class UnloggedGame(models.Model):
    """A game that has ended, and waits for its place in the log."""

    # No constraint, here or on an entry, since each has to outlast a game that is deleted by hand.
    game = models.OneToOneField(
        Game, models.DO_NOTHING, primary_key=True, related_name="+", db_constraint=False
    )
    ended_at = models.DateTimeField()
    entry = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["ended_at", "game"], name="unloggedgame_order")]


class LogEntry(models.Model):
    index = models.BigIntegerField(primary_key=True)
    game = models.OneToOneField(
        Game, models.DO_NOTHING, related_name="log_entry", db_constraint=False
    )
    entry = models.BinaryField()
    # Those of the tree's nodes that end with this entry, from its leaf up. On average, two.
    hashes = models.BinaryField()

    class Meta:
        triggers = append_only()


class DeviceChange(models.Model):
    """The device that made a person's moves in a game, from one move until their next such row.

    It has a copy of what names the device, since a token is deleted when it is signed out.
    """

    pk = models.CompositePrimaryKey("player_id", "game_id", "seq")
    # The migration makes its foreign key, with ON DELETE CASCADE.
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    game = models.ForeignKey(
        Game, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    seq = models.IntegerField()
    # Null if the server moved for them, outside any request of theirs.
    device_id = models.UUIDField(null=True)
    name = models.TextField()
    signed_in_at = models.DateTimeField(null=True)
