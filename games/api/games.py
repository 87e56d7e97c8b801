"""Making games, and listing them."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import paging, shapes
from games.api.bodies import ReadLater, Shape
from games.api.game_answer import GameJson
from games.api.game_parts import RULE_CHOICES
from games.api.once import once
from games.api.viewers import viewer_of
from games.bots.roster import BOTS
from games.engine.position import position_fields
from games.engine.presets import PRESETS
from games.engine.reading import LARGEST, ListOf, Word
from games.engine.rules import HIGHEST_TARGET, read_new_rules
from games.engine.setup import MOST_SEATS, SETUP_FIELDS, setup_of
from games.engine.table import HOST
from games.models.game import STATUSES, VISIBILITIES
from games.selectors import lists
from games.selectors.lobby import lobby
from games.services.lobby import create_game
from players.authentication import player_of
from unoserver.rest.queries import Choice, Query
from unoserver.rest.schema import IDEMPOTENCY_KEY, operation

_POSITION = Shape(
    "Position",
    position_fields(MOST_SEATS, HIGHEST_TARGET),
    required=("hands",),
    about="Chosen cards for the first round of a practice game. Cards not named sit it out.",
    notes={
        "hands": "One for each seat.",
        "top_card": "Without it, a card is turned from `draw_pile`.",
        "color": "For a wild `top_card`.",
        "draw_pile": "The top card first.",
        "discard_pile": "What lies under `top_card`.",
        "turn": "By default the seat left of the dealer.",
        "dealer": "By default the last seat.",
        "scores": "One for each seat, each below `target_score`.",
    },
)
_NEW_GAME = Shape(
    "NewGame",
    {
        **SETUP_FIELDS,
        "bots": ListOf(Word(tuple(BOTS)), most=MOST_SEATS),
        "preset": Word(tuple(PRESETS)),
        "rules": ReadLater(RULE_CHOICES),
        "position": ReadLater(_POSITION),
        "visibility": Word(VISIBILITIES),
    },
    required=("seats",),
    notes={
        "seats": "Everyone: you, other people and bots.",
        "bots": "They take the last seats.",
        "preset": "Options to start from. `rules` go on top.",
        "visibility": "By default `private`.",
        "start": "By default `when_full`.",
    },
)


class GamesQuery(Query):
    cursor = paging.PlaceCursor()
    limit = paging.limit(20, 100)


class MyGamesQuery(GamesQuery):
    status = Choice(
        (*STATUSES, "over"), required=False, help_text="`over` is finished or cancelled."
    )
    my_turn = serializers.BooleanField(required=False)


class LobbyQuery(GamesQuery):
    seats = serializers.IntegerField(required=False, min_value=2, max_value=MOST_SEATS)
    min_turn_seconds = serializers.IntegerField(required=False, min_value=0, max_value=LARGEST)
    max_turn_seconds = serializers.IntegerField(required=False, min_value=1, max_value=LARGEST)


class GamePageJson(paging.Paged):
    results: list[GameJson]


def _page(request: Request, found: lists.Page) -> Response:
    games = [shapes.game_json(snapshot, viewer_of(request, snapshot)) for snapshot in found.games]
    return paging.page(request, games, paging.cursor_at(found.after))


class GamesView(APIView):
    @operation(
        "createGame",
        "Make a game",
        tag="games",
        body=_NEW_GAME,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: GameJson},
        refusals={409: "limit_reached"},
        scope="play",
    )
    def post(self, request: Request) -> Response:
        """You take seat 0. A game that bots fill starts at once."""

        def act() -> GameJson:
            given = _NEW_GAME.read(request)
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
        answers={200: GamePageJson},
        scope="read",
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
        answers={200: GamePageJson},
        scope="read",
    )
    def get(self, request: Request) -> Response:
        """One host has at most three on the first page, so it may be short and not the last."""
        return _page(request, lobby(**LobbyQuery.read(request), player=player_of(request)))
