"""Which of a player's games have changed."""

from typing import Annotated, TypedDict

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import paging
from games.api.waiting import Wait, wait_field
from games.engine import words
from games.selectors.changes import changed_since
from players.authentication import player_of
from unoserver.rest.queries import Query
from unoserver.rest.schema import operation


class ChangesQuery(Query):
    cursor = paging.HorizonCursor()
    wait = wait_field()


class ChangedGameJson(TypedDict):
    id: str
    seq: int
    status: words.Status
    my_turn: bool


class ChangesJson(TypedDict):
    games: Annotated[list[ChangedGameJson], "Skip one whose `seq` you already have."]
    cursor: Annotated[str, "Send it with the next request."]


class ChangesView(APIView):
    @operation(
        "listChanges",
        "Wait on all my games at once",
        tag="inbox",
        parameters=[ChangesQuery],
        answers={200: ChangesJson},
        scope="read",
    )
    def get(self, request: Request) -> Response:
        """Games that I sit in or am invited to, which changed since `cursor`. With none, all."""
        query, player = ChangesQuery.read(request), player_of(request)
        wait = Wait(request, player.id, query["wait"])
        changed, horizon = changed_since(player, query.get("cursor"))
        if not changed:
            wait.for_news()
        games = [{**game._asdict(), "id": str(game.id)} for game in changed]
        return Response({"games": games, "cursor": paging.horizon_cursor(horizon)})
