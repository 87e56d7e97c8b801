"""What is kept of players' results, so that nothing has to be counted from all of history.

Someone else's move writes a tally or a meeting, so neither has a foreign key constraint on its
players: deleting an account at that very moment must not make the move fail.
"""

from django.db import models
from django.db.models import F, Q

from games.store.models import Game
from players.models import Player

GAMES_TO_SETTLE = 10
ON_THE_BOARD = Q(games__gt=F("forfeits"))


class Rating(models.Model):
    """OpenSkill's belief about a player: a mean, and how unsure it is."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.IntegerField()
    # Those of `games` that the player gave up without really playing. They only ever cost.
    forfeits = models.IntegerField(default=0, db_default=0)
    # A skill that the player almost surely has, so that one lucky game does not top the board.
    rating = models.GeneratedField(
        expression=F("mu") - 3 * F("sigma"), output_field=models.FloatField(), db_persist=True
    )

    class Meta:
        indexes = [
            models.Index(fields=["-rating", "player"], condition=ON_THE_BOARD, name="leaderboard")
        ]

    @property
    def provisional(self) -> bool:
        return self.games - self.forfeits < GAMES_TO_SETTLE


class Tally(models.Model):
    """A player's finished games, by outcome. Its row's lock also guards their rating."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="+", db_constraint=False
    )
    won = models.IntegerField(default=0)
    lost = models.IntegerField(default=0)
    resigned = models.IntegerField(default=0)
    undecided = models.IntegerField(default=0)


class HeadToHead(models.Model):
    """How `owner` has done in the finished games that `player` sat in too. Each has a row."""

    pk = models.CompositePrimaryKey("owner_id", "player_id")
    owner = models.ForeignKey(
        Player, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_constraint=False)
    played = models.IntegerField()
    won = models.IntegerField()
    lost = models.IntegerField()


class Meeting(models.Model):
    """That two players sat in a game which is over. `first` has the lower id."""

    pk = models.CompositePrimaryKey("first_id", "second_id", "ended_as", "ended_at", "game_id")
    first = models.ForeignKey(
        Player, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    second = models.ForeignKey(Player, models.CASCADE, related_name="+", db_constraint=False)
    # As on their seats.
    ended_as = models.TextField()
    ended_at = models.DateTimeField()
    game = models.ForeignKey(
        Game, models.PROTECT, related_name="+", db_index=False, db_constraint=False
    )
    # 1 if both had a rated contest and `first` came ahead, -1 if behind, and otherwise 0.
    lead = models.SmallIntegerField(default=0, db_default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["first", "second", "ended_at"], condition=~Q(lead=0), name="meeting_lead"
            )
        ]
