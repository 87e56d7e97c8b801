"""Ratings, and players' records."""

from uuid import UUID

from django.db.models import Count, F, Q, QuerySet

from games.errors import NotFound
from games.models import Rating
from players.models import Player

_RESULTS = ("won", "lost", "resigned", "undecided")


def ranked() -> QuerySet[Rating]:
    """Find the ratings that are on the leaderboard, the best first."""
    earned = Rating.objects.filter(games__gt=F("forfeits"))
    return earned.select_related("player").order_by("-rating", "player")


def rank_of(rating: Rating) -> int:
    level = Q(rating=rating.rating, player__lt=rating.player_id)
    return 1 + ranked().filter(Q(rating__gt=rating.rating) | level).count()


def profile(player_id: UUID) -> tuple[Player, Rating | None, dict[str, int]]:
    if (player := Player.objects.filter(pk=player_id).first()) is None:
        raise NotFound("There is no such player.")
    counted = dict(player.seats.values_list("result").annotate(Count("result")))
    record = {result: counted.get(result, 0) for result in _RESULTS}
    rating = Rating.objects.filter(player=player).first()
    return player, rating, {"played": sum(record.values()), **record}
