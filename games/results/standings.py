"""Ratings, and players' records."""

from collections import Counter
from typing import Annotated, TypedDict

from django.db.models import Count, F, Q, QuerySet

from games.results.models import Rating
from players.models import Player

_RESULTS = ("won", "lost", "resigned", "undecided")


class RatingJson(TypedDict):
    rating: Annotated[float, "`mu` less three times `sigma`."]
    mu: float
    sigma: float
    games: Annotated[int, "Rated games played."]
    provisional: Annotated[bool, "True until ten of them have been played through."]


class TallyJson(TypedDict):
    """Finished games, rated or not, apart from practice."""

    played: int
    won: int
    lost: int
    resigned: int
    undecided: Annotated[int, "Nobody won."]


def rating_json(rating: Rating) -> RatingJson:
    return {
        "rating": rating.rating,
        "mu": rating.mu,
        "sigma": rating.sigma,
        "games": rating.games,
        "provisional": rating.provisional,
    }


def ranked() -> QuerySet[Rating]:
    """Find the ratings that are on the leaderboard, the best first."""
    earned = Rating.objects.filter(games__gt=F("forfeits"))
    return earned.select_related("player").order_by("-rating", "player")


def rank_of(rating: Rating) -> int:
    level = Q(rating=rating.rating, player__lt=rating.player_id)
    return 1 + ranked().filter(Q(rating__gt=rating.rating) | level).count()


def tally_of(player: Player) -> TallyJson:
    counted = Counter(dict(player.seats.values_list("result").annotate(Count("result"))))
    won, lost, resigned, undecided = (counted[result] for result in _RESULTS)
    return {
        "played": won + lost + resigned + undecided,
        "won": won,
        "lost": lost,
        "resigned": resigned,
        "undecided": undecided,
    }


def rating_of(player: Player) -> RatingJson | None:
    rating = Rating.objects.filter(player=player).first()
    return rating_json(rating) if rating else None
