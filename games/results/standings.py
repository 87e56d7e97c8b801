"""Reading ratings: a player's own, its history, and the leaderboard."""

from typing import Annotated, TypedDict
from uuid import UUID

from django.db.models import QuerySet

from games.results.models import ON_THE_BOARD, Rating
from games.store.models import Seat
from players.models import Player


class RatingJson(TypedDict):
    rating: Annotated[float, "`mu` less three times `sigma`."]
    mu: float
    sigma: float
    games: Annotated[int, "Rated games played."]
    provisional: Annotated[bool, "True until ten of them have been played through."]


def rating_json(rating: Rating) -> RatingJson:
    return {
        "rating": rating.rating,
        "mu": rating.mu,
        "sigma": rating.sigma,
        "games": rating.games,
        "provisional": rating.provisional,
    }


def rating_of(player: Player) -> RatingJson | None:
    rating = Rating.objects.filter(player=player).first()
    return rating_json(rating) if rating else None


def rated_seats(player: Player) -> QuerySet[Seat]:
    """Find the player's seats in the finished games whose change of rating is kept."""
    return player.seats.filter(games_played__isnull=False)


def leaders(most: int, after: tuple[float, UUID] | None = None) -> list[Rating]:
    """Read the leaderboard, the best first, from its top or from below a rating and its player."""
    board = Rating.objects.filter(ON_THE_BOARD, player__deleted=False).select_related("player")
    board = board.order_by("-rating", "player")
    if after is None:
        return list(board[:most])
    # Asked for apart, each is one range of the index, however many players are level.
    level = list(board.filter(rating=after[0], player__gt=after[1])[:most])
    return level + list(board.filter(rating__lt=after[0])[: most - len(level)])
