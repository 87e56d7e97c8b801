"""Recent opponents, and the record between two players."""

from datetime import datetime
from typing import TypedDict
from uuid import UUID

from rest_framework.response import Response

from games.results.tallies import BetweenJson, records_between
from games.social import opponents
from players.authentication import player_of
from players.fields import player_json
from players.models import Player
from players.public import PlayerJson
from unoserver.database import clock
from unoserver.reading import Json, Time
from unoserver.rest import pages
from unoserver.rest.queries import Query
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route
from unoserver.rest.times import time_json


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


@Route("GET me/opponents", "people", {200: OpponentPageJson}, query=OpponentsQuery)
def list_opponents(request: Request, query: Json) -> Response:
    """List my recent opponents, the latest first.

    The people in my last thousand finished games, but for those whom I have blocked.
    """
    as_of, *key = query.get("cursor") or [clock.now()]
    recent = opponents.recent_opponents(player_of(request), as_of)
    found, cursor = pages.by_key(recent, ["-last_played", "player_id"], {**query, "cursor": key})
    # Only the page's accounts are read. One that is being deleted still has seats, and is left out.
    people = Player.objects.in_bulk([it.player_id for it in found])
    records = records_between(player_of(request), list(people))
    results = [
        {
            "player": player_json(people[it.player_id]),
            "record": records[it.player_id],
            "last_played_at": time_json(it.last_played),
        }
        for it in found
        if it.player_id in people
    ]
    return pages.page(request, results, cursor and pages.cursor_of(as_of, cursor))
