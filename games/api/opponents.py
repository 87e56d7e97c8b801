"""Recent opponents, and the record between two players."""

from datetime import datetime
from typing import Annotated, Any, TypedDict, cast
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.game_answer import PlayerJson
from games.models import clock
from games.selectors import opponents
from games.selectors.snapshots import Person
from players.authentication import player_of
from unoserver.rest import pages
from unoserver.rest.queries import Query
from unoserver.rest.schema import operation
from unoserver.rest.times import time_json
from unoserver.rest.typed_answers import Time


class BetweenJson(TypedDict):
    """The finished games that we both sat in, apart from practice."""

    played: int
    won: Annotated[int, "I won, and they did not."]
    lost: Annotated[int, "They won, and I did not."]
    undecided: Annotated[int, "We both won, or neither did."]


class OpponentJson(TypedDict):
    player: PlayerJson
    record: BetweenJson
    last_played_at: Time


class OpponentPageJson(pages.Paged):
    results: list[OpponentJson]


class OpponentsQuery(Query):
    # It begins with the time of the first page, so that a game which ends later moves nobody.
    cursor = pages.KeyCursor(datetime, datetime, UUID)
    limit = pages.limit(20, 100)


class OpponentsView(APIView):
    @operation(
        "listOpponents",
        "List my recent opponents, the latest first",
        tag="people",
        parameters=[OpponentsQuery],
        answers={200: OpponentPageJson},
    )
    def get(self, request: Request) -> Response:
        """The people in my last thousand finished games, but for those whom I have blocked."""
        query, player = OpponentsQuery.read(request), player_of(request)
        as_of, *key = query.get("cursor") or [clock.now()]
        recent = opponents.recent_opponents(player, as_of)
        found, cursor = pages.by_key(recent, ["-last_played", "id"], {**query, "cursor": key})
        records = opponents.records_between(player, [it.id for it in found])
        results = [
            {
                "player": Person.of(it)._asdict(),
                "record": records[it.id]._asdict(),
                "last_played_at": time_json(cast(Any, it).last_played),
            }
            for it in found
        ]
        return pages.page(request, results, cursor and pages.cursor_of(as_of, cursor))
