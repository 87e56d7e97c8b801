from rest_framework import serializers
from rest_framework.response import Response

from games.home.my_games import my_games
from games.store.lists import listed_for
from games.store.models.game import STATUSES
from games.store.paging import GamePageJson, GamesQuery, games_page
from players.authentication import player_of
from unoserver.reading import Json
from unoserver.rest.queries import Choice
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route


class MyGamesQuery(GamesQuery):
    status = Choice(
        (*STATUSES, "over"), required=False, help_text="`over` is finished or cancelled."
    )
    my_turn = serializers.BooleanField(required=False)
    hosted = serializers.BooleanField(
        required=False, help_text="Whether I host it. Only `true` lists games where I have no seat."
    )


@Route("GET games", "games", {200: GamePageJson}, query=MyGamesQuery, scope="read")
def list_my_games(request: Request, query: Json) -> Response:
    """List my games, the most urgent first.

    My turns by deadline, then running, waiting and ended games, the newest of each first.
    """
    status, my_turn, after = query.get("status"), query.get("my_turn"), query.get("cursor")
    games = listed_for(player_of(request), query.get("hosted"))
    return games_page(request, my_games(games, status, my_turn, after, query["limit"]))
