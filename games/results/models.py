from django.db import models
from django.db.models import F

from players.models import Player

GAMES_TO_SETTLE = 10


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
        indexes = [models.Index(fields=["-rating", "player"], name="leaderboard")]

    @property
    def provisional(self) -> bool:
        return self.games - self.forfeits < GAMES_TO_SETTLE
