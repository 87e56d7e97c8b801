import hashlib
import uuid

import pgtrigger
from django.db import models
from django.db.models.functions import Upper

from players import usernames
from unoserver.database.announce import recheck_topic
from unoserver.database.clock import Now, ThisHour
from unoserver.database.sql import CHANNEL

INVITERS = ("anyone", "friends", "nobody")
# Matches the grants that are still to be traded or revoked.
WAITS_FOR_APPLE = models.Q(refresh_token="") | models.Q(identity=None)


class _NotDeleted(models.Manager["Player"]):
    def get_queryset(self) -> models.QuerySet["Player"]:
        return super().get_queryset().filter(deleted=False)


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
    # The device that has asked to start over, and the time from which it may.
    start_over_device = models.UUIDField(null=True)
    start_over_at = models.DateTimeField(null=True)
    # The row is blank, and stays until all that link to it have gone. A join must leave it out.
    deleted = models.BooleanField(default=False, db_default=False)

    objects = _NotDeleted()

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

    def cancel_start_over(self) -> None:
        waiting = Player.objects.filter(pk=self.pk, start_over_at__isnull=False)
        waiting.update(start_over_device=None, start_over_at=None)
        self.start_over_device = self.start_over_at = None


class Token(models.Model):
    """What keeps one device signed in. It never expires, as a player may be away for weeks."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.BinaryField(unique=True)
    device_name = models.TextField(default="")
    created_at = models.DateTimeField(auto_now_add=True)
    scope = models.TextField(default="full", db_default="full")
    # Null if it has not been used since these times began to be kept.
    last_used_at = models.DateTimeField(null=True, db_default=ThisHour())
    fresh_until = models.DateTimeField(null=True)
    # The account has been recovered since it last gave proof, so it may be on a lost phone.
    in_doubt = models.BooleanField(default=False, db_default=False)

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


# Below, a link with `db_constraint=False` has its foreign key from the migration's own SQL.


class Code(models.Model):
    """A secret that a person types or follows a link to. Only its hash is kept."""

    digest = models.BinaryField(primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="codes", db_constraint=False)
    purpose = models.TextField()
    created_at = models.DateTimeField(db_default=Now())
    # Null for the recovery code that a player saves.
    expires_at = models.DateTimeField(null=True, db_index=True)


class CodeMail(models.Model):
    """A mail that is still to be sent. Any code is made as it goes, so none is stored here."""

    # A code's purpose, or one of `alerts.SENTENCES`.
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


class AppleGrant(models.Model):
    """What Apple gave at a sign-in. It outlives its identity until Apple has revoked it."""

    identity = models.ForeignKey(
        Identity, models.SET_NULL, null=True, related_name="+", db_constraint=False
    )
    client_id = models.TextField()
    # A worker trades the first for the second.
    authorization_code = models.TextField()
    refresh_token = models.TextField(default="")
    due_at = models.DateTimeField(db_default=Now())
    attempts = models.IntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=WAITS_FOR_APPLE, name="apple_grant_due")
        ]


class FormerName(models.Model):
    """A name that a player had. It still signs them in."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="former_names", db_constraint=False
    )
    username = models.TextField()
    likeness = models.TextField(db_index=True)
    # Nobody else can take it before then.
    held_until = models.DateTimeField(db_index=True)
    # By a moderator. Such a name is kept for good, as its player may not have learnt the new one.
    taken_away = models.BooleanField()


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


class Deletion(models.Model):
    """A deleted account whose rows have not all gone yet."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    due_at = models.DateTimeField(db_default=Now(), db_index=True)
    attempts = models.IntegerField(default=0, db_default=0)
