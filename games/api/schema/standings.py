"""Ratings, the leaderboard and profiles."""

from rest_framework import serializers

from games.api.schema.fields import integer, many
from games.api.schema.game import Paged
from players.serializers import PlayerSerializer


class RatingSerializer(serializers.Serializer):
    rating = serializers.FloatField(help_text="`mu` less three times `sigma`.")
    mu = serializers.FloatField()
    sigma = serializers.FloatField()
    games = integer("Rated games played.")


class StandingSerializer(RatingSerializer):
    rank = integer()
    player = PlayerSerializer()


class LeaderboardSerializer(Paged):
    results = many(StandingSerializer())


class TallySerializer(serializers.Serializer):
    """Finished games, rated or not, apart from practice."""

    played = integer()
    won = integer()
    lost = integer()
    resigned = integer()
    undecided = integer("Nobody won.")


class ProfileSerializer(PlayerSerializer):
    rating = RatingSerializer(allow_null=True, help_text="Null until a first rated game.")
    record = TallySerializer()
