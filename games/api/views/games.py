"""Making, listing and reading games."""

from uuid import UUID

from django.utils.http import parse_etags
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import paging, shapes
from games.api.once import once
from games.api.queries import LobbyQuery, MyGamesQuery
from games.api.schema.game import GamePageSerializer, GameSerializer
from games.api.schema.operations import game_operation
from games.api.schema.requests import NewGameSerializer
from games.bots.roster import BOTS
from games.engine.presets import PRESETS
from games.engine.reading import Json, ListOf, Readers, Word, read_object
from games.engine.rules import read_new_rules
from games.engine.setup import MOST_SEATS, SETUP_FIELDS, setup_of
from games.engine.table import HOST
from games.models.game import VISIBILITIES
from games.selectors import lists
from games.selectors.snapshots import Glance, glance, load_for
from games.services.lobby import create_game
from players.authentication import player_of, secret_of
from unoserver.rest.bodies import body_of
from unoserver.rest.schema import IDEMPOTENCY_KEY, operation

_NEW_GAME_FIELDS: Readers = {
    **SETUP_FIELDS,
    "bots": ListOf(Word(tuple(BOTS)), most=MOST_SEATS),
    "preset": Word(tuple(PRESETS)),
    # Read afterwards, on top of the preset.
    "rules": lambda value, path: value,
    "visibility": Word(VISIBILITIES),
}


def _page(request: Request, found: lists.Page) -> Response:
    player = player_of(request)
    games = [shapes.game_json(snapshot, snapshot.seat_of(player)) for snapshot in found.games]
    return paging.page(request, games, paging.cursor_at(found.after))


class GamesView(APIView):
    @operation(
        "createGame",
        "Make a game",
        tag="games",
        body=NewGameSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: GameSerializer},
        refusals={409: "limit_reached"},
    )
    def post(self, request: Request) -> Response:
        """You take seat 0. A game that bots fill starts at once."""

        def act() -> Json:
            given = read_object(body_of(request), "", _NEW_GAME_FIELDS, required=["seats"])
            given["rules"] = read_new_rules(given.get("rules", {}), given.pop("preset", "official"))
            visibility = given.pop("visibility", "private")
            game = create_game(player_of(request), setup_of(given), visibility)
            return shapes.game_json(game, HOST)

        return Response(once(request, act), 201)

    @operation(
        "listMyGames",
        "List my games, the most urgent first",
        tag="games",
        parameters=[MyGamesQuery],
        answers={200: GamePageSerializer},
    )
    def get(self, request: Request) -> Response:
        """My turns by deadline, then running, waiting and ended games, the newest of each first."""
        query = MyGamesQuery.read(request)
        status, my_turn, after = query.get("status"), query.get("my_turn"), query.get("cursor")
        found = lists.my_games(player_of(request), status, my_turn, after, query["limit"])
        return _page(request, found)


class LobbyView(APIView):
    @operation(
        "listLobby",
        "List public games with a free seat",
        tag="games",
        parameters=[LobbyQuery],
        answers={200: GamePageSerializer},
    )
    def get(self, request: Request) -> Response:
        return _page(request, lists.lobby(**LobbyQuery.read(request)))


class GameView(APIView):
    permission_classes = ()

    def perform_authentication(self, request: Request) -> None:
        """Left to `glance`, whose one statement checks the token too, or else to `player_of`."""

    @game_operation(
        "getGame",
        "Read a game",
        tag="games",
        parameters=[
            OpenApiParameter("If-None-Match", str, OpenApiParameter.HEADER),
            OpenApiParameter("ETag", str, OpenApiParameter.HEADER, response=[200, 304]),
        ],
        answers={200: GameSerializer, 304: OpenApiResponse(description="Nothing has changed.")},
    )
    def get(self, request: Request, game_id: UUID) -> Response:
        known = request.META.get("HTTP_IF_NONE_MATCH", "")
        # Most requests with a tag find nothing changed, and need no more of the game than this.
        seen = glance(secret_of(request), game_id) if known else None
        if seen and _is_among(known, etag := shapes.etag(game_id, seen)):
            return Response(status=304, headers={"ETag": etag})
        snapshot, viewer = load_for(player_of(request), game_id)
        etag = shapes.etag(game_id, Glance(snapshot.head.seq, viewer, snapshot.people))
        if _is_among(known, etag):
            return Response(status=304, headers={"ETag": etag})
        return Response(shapes.game_json(snapshot, viewer), headers={"ETag": etag})


def _is_among(known: str, etag: str) -> bool:
    # A proxy that compresses the answer makes its tag a weak one.
    return not {etag, f"W/{etag}", "*"}.isdisjoint(parse_etags(known))
