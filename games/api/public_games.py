"""The public games that anyone may join or watch, for a visitor who has no account yet too."""

from contextlib import suppress

from rest_framework.exceptions import APIException
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import paging
from games.api.game_rows import GameRowJson, row_json
from games.api.games import GamesQuery
from games.selectors.lobby import lobby, watchable
from players.authentication import player_of
from unoserver.rest.queries import Choice
from unoserver.rest.schema import operation


class PublicGamesQuery(GamesQuery):
    status = Choice(("waiting", "active"), default="waiting")


class GameRowPageJson(paging.Paged):
    results: list[GameRowJson]


class PublicGamesView(APIView):
    permission_classes = (AllowAny,)

    def perform_authentication(self, request: Request) -> None:
        """Take someone with no good token for a visitor."""
        with suppress(APIException):
            super().perform_authentication(request)

    @operation(
        "listPublicGames",
        "List public games to join or to watch",
        tag="games",
        parameters=[PublicGamesQuery],
        answers={200: GameRowPageJson},
        signed_in=False,
        scope="read",
    )
    def get(self, request: Request) -> Response:
        """`waiting` gives the lobby's games, and `active` those being played, the newest first.
        It needs no token. With one, it leaves out what a block hides."""
        query, player = PublicGamesQuery.read(request), player_of(request) if request.auth else None
        find = lobby if query["status"] == "waiting" else watchable
        found = find(limit=query["limit"], cursor=query.get("cursor"), player=player)
        rows = [row_json(game, game.seat_of(player) if player else None) for game in found.games]
        return paging.page(request, rows, paging.cursor_at(found.after))
