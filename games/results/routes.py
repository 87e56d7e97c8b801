"""The leaderboard, and a player's rating over time."""

from typing import Annotated, TypedDict
from uuid import UUID

from rest_framework.response import Response

from games.results import standings
from games.results.standings import RatingJson, rating_json
from players.authentication import player_of
from players.fields import player_json
from players.models import Player
from players.public import PlayerJson
from unoserver.reading import Json, Time
from unoserver.refusals import NotFound
from unoserver.rest import pages
from unoserver.rest.queries import Query
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route
from unoserver.rest.times import time_json


class LeaderboardQuery(Query):
    # It carries the last rank, since counting the players above would cost more on each page.
    cursor = pages.KeyCursor(float, UUID, int)
    limit = pages.limit(50, 100)


class StandingJson(RatingJson):
    rank: Annotated[int, "Counted on from the page before."]
    player: PlayerJson


class LeaderboardJson(pages.Paged):
    results: list[StandingJson]


@Route("GET leaderboard", "players", {200: LeaderboardJson}, query=LeaderboardQuery, scope="read")
def get_leaderboard(request: Request, query: Json) -> Response:
    """List rated players, the best first."""
    limit, before = query["limit"], query.get("cursor")
    above = before[2] if before else 0
    found = standings.leaders(limit + 1, before and before[:2])
    results = [
        {"rank": rank, "player": player_json(it.player), **rating_json(it)}
        for rank, it in enumerate(found[:limit], start=above + 1)
    ]
    if len(found) <= limit:
        return pages.page(request, results, None)
    last = found[limit - 1]
    return pages.page(request, results, pages.cursor_of(last.rating, last.player_id, above + limit))


class RatingsQuery(Query):
    cursor = pages.KeyCursor(int)
    limit = pages.limit(50, 200)


class RatingChangeJson(TypedDict):
    game: Annotated[str | None, "Null unless I sat in it."]
    at: Annotated[Time, "When the game finished."]
    rating_before: float
    rating: Annotated[float, "After the game."]


class RatingChangePageJson(pages.Paged):
    results: list[RatingChangeJson]


@Route(
    "GET players/<id:player_id>/ratings",
    "players",
    {200: RatingChangePageJson},
    query=RatingsQuery,
    scope="read",
)
def list_ratings(request: Request, player_id: UUID, query: Json) -> Response:
    """List a player's rating after each rated game, the latest first."""
    if (player := Player.objects.filter(pk=player_id).first()) is None:
        raise NotFound("There is no such player.")
    found, cursor = pages.by_key(standings.rated_seats(player), ["-games_played"], query)
    shared = player_of(request).seats.filter(game__in=[it.game_id for it in found])
    mine = set(shared.values_list("game", flat=True))
    results = [
        {
            "game": str(it.game_id) if it.game_id in mine else None,
            "at": time_json(it.ended_at),
            "rating_before": it.rating_before,
            "rating": it.rating_after,
        }
        for it in found
    ]
    return pages.page(request, results, cursor)
