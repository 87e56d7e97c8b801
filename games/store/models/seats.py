from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from games.store.models import Game
from players.models import Player

UNANSWERED = ("pending", "withheld")


class Seat(models.Model):
    """Which person sits where. A game's history names no person, so accounts can go."""

    pk = models.CompositePrimaryKey("game_id", "number")
    game = models.ForeignKey(Game, models.PROTECT, related_name="seats", db_index=False)
    number = models.SmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats", db_index=False)

    # Copied from the game once it is over, so that no list has to read a player's whole history.
    # `ended_as` is its status, and is empty until then.
    ended_as = models.TextField(default="", db_default="")
    ended_at = models.DateTimeField(null=True)
    changed_in = models.BigIntegerField(null=True)
    hosted = models.BooleanField(default=False, db_default=False)

    # Its outcome, once the game has finished, unless that was for practice.
    result = models.TextField(default="")
    # Set if the game was rated as a contest between this seat and another.
    rated_place = models.SmallIntegerField(null=True)
    # Set as a rated game finishes. `games_played` counts it, and so puts the changes in order.
    rating_before = models.FloatField(null=True)
    rating_after = models.FloatField(null=True)
    games_played = models.IntegerField(null=True)

    # The rematch that this player opened because a block hid the game's own from them.
    own_rematch_id = models.UUIDField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_seat_each")]
        indexes = [
            models.Index(fields=["player", "ended_as", "-ended_at", "game"], name="seat_history"),
            models.Index(
                fields=["player", "hosted", "ended_as", "-ended_at", "game"],
                condition=Q(ended_at__isnull=False),
                name="seat_hosted",
            ),
            models.Index(
                fields=["player", "changed_in"],
                condition=Q(changed_in__isnull=False),
                name="seat_changes",
            ),
            models.Index(
                fields=["player", "-games_played"],
                condition=Q(games_played__isnull=False),
                name="seat_ratings",
            ),
        ]


class Hand(models.Model):
    """The cards that a seat holds now. Every seat has one from the first deal."""

    pk = models.CompositePrimaryKey("game_id", "seat")
    game = models.ForeignKey(Game, models.PROTECT, related_name="hands", db_index=False)
    seat = models.SmallIntegerField()
    cards = ArrayField(models.TextField())


class Invitation(models.Model):
    """Lets one player see and join a waiting game without its code."""

    pk = models.CompositePrimaryKey("game_id", "player_id")
    game = models.ForeignKey(Game, models.PROTECT, related_name="invitations", db_index=False)
    # No constraint, so that inviting someone takes no lock on their account.
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    # Besides `pending`, `accepted` and `declined`:
    # `withheld` looks pending to the table, but a block keeps it from the player.
    # `withdrawn` was taken back.
    # `removed` keeps out a player whose seat the host has freed.
    # `left` is no invitation. It tells someone who had the code why they cannot see the game.
    state = models.TextField(default="pending")
    # Null if the sender's account is gone, or the row is from before senders were kept.
    sender = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", db_constraint=False
    )
    # Null if the row is from before the time was kept.
    sent_at = models.DateTimeField(null=True)
    # The host sent it, so it holds a seat while it is unanswered.
    holds_seat = models.BooleanField(default=False, db_default=False)

    class Meta:
        indexes = [models.Index(fields=["player", "state"], name="invitation_state")]

    @property
    def state_at_the_table(self) -> str:
        return "pending" if self.state == "withheld" else self.state
