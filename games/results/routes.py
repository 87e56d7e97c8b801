from uuid import UUID

from rest_framework.response import Response

from games.results import standings
from games.results.standings import RatingJson, rating_json
from players.fields import player_json
from players.public import PlayerJson
from unoserver.reading import Json
from unoserver.rest import pages
from unoserver.rest.queries import Query
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route


class LeaderboardQuery(Query):
    cursor = pages.KeyCursor(float, UUID)
    limit = pages.limit(50, 100)


class StandingJson(RatingJson):
    rank: int
    player: PlayerJson


class LeaderboardJson(pages.Paged):
    results: list[StandingJson]


@Route("GET leaderboard", "players", {200: LeaderboardJson}, query=LeaderboardQuery, scope="read")
def get_leaderboard(request: Request, query: Json) -> Response:
    """List rated players, the best first."""
    found, cursor = pages.by_key(standings.ranked(), ["-rating", "player_id"], query)
    first = standings.rank_of(found[0]) if found and query.get("cursor") else 1
    results = [
        {"rank": rank, "player": player_json(it.player), **rating_json(it)}
        for rank, it in enumerate(found, start=first)
    ]
    return pages.page(request, results, cursor)
