"""The leaderboard, and players' profiles."""

from typing import Annotated, TypedDict, cast
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.game_answer import PlayerJson
from games.api.operations import PLAYER_ID
from games.api.opponents import BetweenJson
from games.models import Block, Friend, Rating
from games.selectors import standings
from games.selectors.opponents import records_between
from games.selectors.snapshots import Person
from players.authentication import device_of, player_of
from players.models import Player
from unoserver.rest import pages
from unoserver.rest.queries import Query
from unoserver.rest.schema import operation


class LeaderboardQuery(Query):
    cursor = pages.KeyCursor(float, UUID)
    limit = pages.limit(50, 100)


class RatingJson(TypedDict):
    rating: Annotated[float, "`mu` less three times `sigma`."]
    mu: float
    sigma: float
    games: Annotated[int, "Rated games played."]
    provisional: Annotated[bool, "True until ten of them have been played through."]


class StandingJson(RatingJson):
    rank: int
    player: PlayerJson


class LeaderboardJson(pages.Paged):
    results: list[StandingJson]


class TallyJson(TypedDict):
    """Finished games, rated or not, apart from practice."""

    played: int
    won: int
    lost: int
    resigned: int
    undecided: Annotated[int, "Nobody won."]


class RelationJson(TypedDict):
    """What this player is to me. It never says what I am to them."""

    friend: bool
    blocked: bool
    record: BetweenJson


class ProfileJson(TypedDict):
    id: str
    username: str
    bot: Annotated[bool, "A program plays this account."]
    rating: Annotated[RatingJson | None, "Null until a first rated game."]
    record: TallyJson
    relation: Annotated[RelationJson | None, "Null for myself, and to a token with a scope."]


def rating_json(rating: Rating) -> RatingJson:
    return {
        "rating": rating.rating,
        "mu": rating.mu,
        "sigma": rating.sigma,
        "games": rating.games,
        "provisional": rating.provisional,
    }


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
        found, cursor = pages.by_key(standings.ranked(), ["-rating", "player_id"], query)
        first = standings.rank_of(found[0]) if found and query.get("cursor") else 1
        results = [
            {"rank": rank, "player": Person.of(it.player)._asdict(), **rating_json(it)}
            for rank, it in enumerate(found, start=first)
        ]
        return pages.page(request, results, cursor)


class ProfileView(APIView):
    @operation(
        "getProfile",
        "See a player's rating and record",
        tag="players",
        parameters=[PLAYER_ID],
        answers={200: ProfileJson},
        refusals={404: "not_found"},
        scope="read",
    )
    def get(self, request: Request, player_id: UUID) -> Response:
        player, rating, record = standings.profile(player_id)
        shown = rating and rating_json(rating)
        me = player_of(request)
        relation = (
            _relation(me, player) if me != player and device_of(request).scope == "full" else None
        )
        facts = {"rating": shown, "record": record, "relation": relation}
        return Response({**Person.of(player)._asdict(), **facts})


def _relation(me: Player, other: Player) -> RelationJson:
    return {
        "friend": Friend.objects.filter(owner=me, player=other).exists(),
        "blocked": Block.objects.filter(owner=me, player=other).exists(),
        "record": cast(BetweenJson, records_between(me, [other.id])[other.id]._asdict()),
    }
