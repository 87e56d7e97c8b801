"""The leaderboard, and players' profiles."""

from typing import Annotated, TypedDict
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import paging
from games.api.game_answer import PlayerJson
from games.models import Rating
from games.selectors import standings
from games.selectors.snapshots import Person
from unoserver.rest.queries import Query
from unoserver.rest.schema import operation


class LeaderboardQuery(Query):
    cursor = paging.NumberCursor()
    limit = paging.limit(50, 100)


class RatingJson(TypedDict):
    rating: Annotated[float, "`mu` less three times `sigma`."]
    mu: float
    sigma: float
    games: Annotated[int, "Rated games played."]


class StandingJson(RatingJson):
    rank: int
    player: PlayerJson


class LeaderboardJson(paging.Paged):
    results: list[StandingJson]


class TallyJson(TypedDict):
    """Finished games, rated or not, apart from practice."""

    played: int
    won: int
    lost: int
    resigned: int
    undecided: Annotated[int, "Nobody won."]


class ProfileJson(TypedDict):
    id: str
    username: str
    rating: Annotated[RatingJson | None, "Null until a first rated game."]
    record: TallyJson


def _rating_json(rating: Rating) -> RatingJson:
    return {"rating": rating.rating, "mu": rating.mu, "sigma": rating.sigma, "games": rating.games}


class LeaderboardView(APIView):
    @operation(
        "getLeaderboard",
        "List rated players, the best first",
        tag="players",
        parameters=[LeaderboardQuery],
        answers={200: LeaderboardJson},
        scope="read",
    )
    def get(self, request: Request) -> Response:
        query = LeaderboardQuery.read(request)
        skip, limit = int(query.get("cursor", 0)), query["limit"]
        found = standings.leaderboard(skip, limit + 1)
        results = [
            {"rank": rank, "player": Person.of(it.player)._asdict(), **_rating_json(it)}
            for rank, it in enumerate(found[:limit], start=skip + 1)
        ]
        return paging.page(request, results, str(skip + limit) if len(found) > limit else None)


class ProfileView(APIView):
    @operation(
        "getProfile",
        "See a player's rating and record",
        tag="players",
        parameters=[OpenApiParameter("player_id", str, OpenApiParameter.PATH)],
        answers={200: ProfileJson},
        refusals={404: "not_found"},
        scope="read",
    )
    def get(self, request: Request, player_id: UUID) -> Response:
        player, rating, record = standings.profile(player_id)
        shown = rating and _rating_json(rating)
        return Response({**Person.of(player)._asdict(), "rating": shown, "record": record})
