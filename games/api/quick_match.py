"""Finding a game with one request."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.bodies import Shape
from games.api.game_answer import GameJson
from games.api.once import Fields, game_once
from games.engine.presets import PRESETS
from games.engine.reading import Word, read_flag
from games.engine.setup import SETUP_FIELDS
from games.selectors.snapshots import Snapshot
from games.services.quick_match import quick_match
from players.models import Player
from unoserver.rest.schema import IDEMPOTENCY_KEY, operation

_WANTED = Shape(
    "QuickMatch",
    {"preset": Word(tuple(PRESETS)), "seats": SETUP_FIELDS["seats"], "bots": read_flag},
    required=("preset", "seats"),
    notes={"seats": "Everyone, with you.", "bots": "Whether bot accounts may be your opponents."},
)


class QuickMatchView(APIView):
    @operation(
        "quickMatch",
        "Take a seat at a suitable public table, or open one",
        tag="games",
        body=_WANTED,
        parameters=[IDEMPOTENCY_KEY],
        answers={200: GameJson},
        refusals={409: "limit_reached"},
        scope="play",
    )
    def post(self, request: Request) -> Response:
        """The game starts once it is full. While it waits, asking again gives the same game."""

        def change(player: Player, given: Fields) -> Snapshot:
            return quick_match(player, given["preset"], given["seats"], given.get("bots", False))

        return game_once(request, _WANTED.read, change)
