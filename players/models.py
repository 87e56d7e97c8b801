import hashlib
import uuid

import pgtrigger
from django.db import models
from django.db.models.functions import Upper

from players import usernames
from unoserver.database.announce import recheck_topic
from unoserver.database.clock import Now
from unoserver.database.sql import CHANNEL

INVITERS = ("anyone", "friends", "nobody")


class Player(models.Model):
    """Someone who plays. The admin's users are operators, and are kept apart from these."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    username = models.TextField()
    # The name without its letter case, by which it is unique and is looked up.
    folded_username = models.TextField(unique=True)
    # Empty for a guest.
    password_hash = models.TextField(default="")
    created_at = models.DateTimeField(auto_now_add=True)
    # Shared by names that could be taken for each other.
    likeness = models.TextField(default="", db_default="")
    # An address moves from the second to the first when it is confirmed.
    email = models.TextField(default="", db_default="")
    unconfirmed_email = models.TextField(default="", db_default="")
    # The latest ban, which may be over.
    banned_until = models.DateTimeField(null=True)
    ban_reason = models.TextField(default="", db_default="")
    # One of `INVITERS`.
    takes_invitations_from = models.TextField(default="anyone", db_default="anyone")
    # A program plays this account. It is said at sign-up, and never changes.
    bot = models.BooleanField(default=False, db_default=False)

    class Meta:
        indexes = [
            models.Index(fields=["likeness"], name="player_by_likeness"),
            models.Index(Upper("email"), name="player_by_email"),
        ]

    def __str__(self) -> str:
        return usernames.marked(self.username, self.bot)

    @property
    def is_guest(self) -> bool:
        return not self.password_hash


class Token(models.Model):
    """One device's way in. It never expires, as a player may be away for weeks."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.BinaryField(unique=True)
    device_name = models.TextField(default="")
    created_at = models.DateTimeField(auto_now_add=True)
    scope = models.TextField(default="full", db_default="full")

    class Meta:
        # A trigger, so that streams end whatever deletes the token.
        triggers = [
            pgtrigger.Trigger(
                name="end_streams",
                when=pgtrigger.After,
                operation=pgtrigger.Delete,
                func=f"PERFORM pg_notify('{CHANNEL}', '{recheck_topic('')}' || OLD.player_id);"
                " RETURN NULL;",
            )
        ]


class SignUp(models.Model):
    """Lets a request whose answer held a secret be repeated. Its key is one too, so is hashed."""

    key_digest = models.BinaryField(primary_key=True)
    fingerprint = models.BinaryField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)


class Allowance(models.Model):
    """How much of one rate someone has used. Unlogged, as a crash may as well reset it."""

    key = models.BinaryField(primary_key=True)
    used = models.IntegerField()
    ends_at = models.DateTimeField()


# The tables below have their foreign keys from the migration, with ON DELETE CASCADE.


class Code(models.Model):
    """A secret that a person types or follows a link to. Only its hash is kept."""

    digest = models.BinaryField(primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="codes", db_constraint=False)
    purpose = models.TextField()
    created_at = models.DateTimeField(db_default=Now())
    # Null for the recovery code that a player saves.
    expires_at = models.DateTimeField(null=True, db_index=True)


class CodeMail(models.Model):
    """A mail that is still to be sent. Its code is made as it goes, so none is stored here."""

    purpose = models.TextField()
    address = models.TextField()
    # Null for a reset, where it is left to the worker to find out whose address this is.
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="code_mails", db_constraint=False
    )
    due_at = models.DateTimeField(db_default=Now(), db_index=True)
    attempts = models.IntegerField(default=0)

    class Meta:
        db_table = "players_letter"


class Identity(models.Model):
    """Who a player is to an OpenID Connect provider."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="identities", db_constraint=False
    )
    provider = models.TextField()
    issuer = models.TextField()
    subject = models.TextField()
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_player_an_identity")
        ]


class SpentIdToken(models.Model):
    """The hash of an id token that has been used, kept for as long as it could be accepted."""

    digest = models.BinaryField(primary_key=True)
    spent_at = models.DateTimeField(db_default=Now(), db_index=True)


class ClosedAccount(models.Model):
    """The hash of a deleted account's id, by which `restore` knows to delete it again."""

    digest = models.BinaryField(primary_key=True)

    @staticmethod
    def digest_of(player_id: uuid.UUID) -> bytes:
        return hashlib.sha256(player_id.bytes).digest()[:16]
