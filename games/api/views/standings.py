"""The leaderboard, and players' profiles."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import paging
from games.api.queries import LeaderboardQuery
from games.api.schema.standings import LeaderboardSerializer, ProfileSerializer, RatingSerializer
from games.selectors import standings
from games.selectors.snapshots import Person
from unoserver.rest.schema import operation


class LeaderboardView(APIView):
    @operation(
        "getLeaderboard",
        "List rated players, the best first",
        tag="players",
        parameters=[LeaderboardQuery],
        answers={200: LeaderboardSerializer},
    )
    def get(self, request: Request) -> Response:
        query = LeaderboardQuery.read(request)
        skip, limit = int(query.get("cursor", 0)), query["limit"]
        found = standings.leaderboard(skip, limit + 1)
        results = [
            {"rank": rank, "player": Person.of(it.player)._asdict(), **RatingSerializer(it).data}
            for rank, it in enumerate(found[:limit], start=skip + 1)
        ]
        return paging.page(request, results, str(skip + limit) if len(found) > limit else None)


class ProfileView(APIView):
    @operation(
        "getProfile",
        "See a player's rating and record",
        tag="players",
        parameters=[OpenApiParameter("player_id", str, OpenApiParameter.PATH)],
        answers={200: ProfileSerializer},
        refusals={404: "not_found"},
    )
    def get(self, request: Request, player_id: UUID) -> Response:
        player, rating, record = standings.profile(player_id)
        shown = rating and RatingSerializer(rating).data
        return Response({**Person.of(player)._asdict(), "rating": shown, "record": record})
