"""The public games that anyone may join or watch, for a visitor who has no account yet too."""

from rest_framework import serializers
from rest_framework.response import Response

from games.engine.setup import MOST_SEATS
from games.lobby import public_tables
from games.store.paging import GamePageJson, GamesQuery, cursor_at, games_page
from games.store.short_rows import GameRowJson, row_json
from players.authentication import TokenOrVisitor, player_of
from unoserver.reading import LARGEST, Json
from unoserver.rest import pages
from unoserver.rest.queries import Choice
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route


class PublicGamesQuery(GamesQuery):
    status = Choice(("waiting", "active"), default="waiting")


class GameRowPageJson(pages.Paged):
    results: list[GameRowJson]


class LobbyQuery(GamesQuery):
    seats = serializers.IntegerField(required=False, min_value=2, max_value=MOST_SEATS)
    min_turn_seconds = serializers.IntegerField(required=False, min_value=0, max_value=LARGEST)
    max_turn_seconds = serializers.IntegerField(required=False, min_value=1, max_value=LARGEST)


@Route("GET lobby", "games", {200: GamePageJson}, query=LobbyQuery, scope="read")
def list_lobby(request: Request, query: Json) -> Response:
    """List public games with a free seat.

    One host has at most three on the first page, so it may be short and not the last.
    """
    return games_page(request, public_tables.list_lobby(**query, player=player_of(request)))


@Route(
    "GET public-games",
    "games",
    {200: GameRowPageJson},
    query=PublicGamesQuery,
    signed_in=False,
    authentication=TokenOrVisitor,
    scope="read",
)
def list_public_games(request: Request, query: Json) -> Response:
    """List public games to join or to watch.

    `waiting` gives the lobby's games, and `active` those being played, the newest first.
    It needs no token. With one, it leaves out what a block hides.
    """
    player = player_of(request) if request.auth else None
    find = public_tables.list_lobby if query["status"] == "waiting" else public_tables.watchable
    found = find(limit=query["limit"], cursor=query.get("cursor"), player=player)
    rows = [row_json(game, player) for game in found.games]
    return pages.page(request, rows, cursor_at(found.after))
