from rest_framework import serializers
from rest_framework.response import Response

from games.home.my_games import Wanted, my_games
from games.store.models.game import STATUSES
from games.store.paging import DaysQuery, GamePageJson, GamesQuery, games_page
from players.authentication import player_of
from unoserver.reading import Json
from unoserver.rest.queries import Choice
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route


class MyGamesQuery(GamesQuery, DaysQuery):
    status = Choice(
        (*STATUSES, "over"), required=False, help_text="`over` is finished or cancelled."
    )
    my_turn = serializers.BooleanField(required=False)
    hosted = serializers.BooleanField(
        required=False, help_text="Whether I host it. Only `true` lists games where I have no seat."
    )
    opponent = serializers.UUIDField(required=False, help_text="Another player who has a seat.")


@Route("GET games", "games", {200: GamePageJson}, query=MyGamesQuery, scope="read")
def list_my_games(request: Request, query: Json) -> Response:
    """List my games, the most urgent first.

    My turns by `act_by`, then running, waiting and ended games, the newest of each first.
    """
    after, limit = query.pop("cursor", None), query.pop("limit")
    return games_page(request, my_games(player_of(request), Wanted(**query), after, limit))
