"""Vacations and forced moves."""

from typing import Annotated, TypedDict
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.bodies import Shape
from games.api.once import Fields, game_once, once
from games.api.operations import game_change
from games.engine.moves import FORCED_MOVE_MODES, Move
from games.engine.reading import Integer, Word
from games.models import clock
from games.selectors.lists import unfinished_games
from games.selectors.snapshots import Snapshot
from games.selectors.vacations import days_left, ends_at
from games.services import vacations
from games.services.lobby import MOST_OPEN_GAMES
from games.services.play import make_move
from players.authentication import player_of
from players.models import Player
from unoserver.rest.schema import IDEMPOTENCY_KEY, operation
from unoserver.rest.times import time_json
from unoserver.rest.typed_answers import Time

_NEW_VACATION = Shape("NewVacation", {"days": Integer(1)}, required=("days",))
_FORCED_MOVES = Shape("ForcedMoves", {"mode": Word(FORCED_MOVE_MODES)}, required=("mode",))


class VacationJson(TypedDict):
    until: Annotated[Time | None, "Null when not on vacation."]
    days_left: Annotated[int, "Of this year's allowance."]
    stops: Annotated[list[str], "My unfinished games in which a vacation stops my clock."]
    does_not_stop: Annotated[list[str], "Those whose rules lack `vacations`. Their clocks run on."]


def _vacation_json(player: Player) -> VacationJson:
    now = clock.now()
    games = [
        game
        for game in unfinished_games(player, MOST_OPEN_GAMES)
        if game.seat_of(player) in game.table.players
    ]
    return {
        "until": time_json(ends_at(player, now)),
        "days_left": days_left(player, now),
        "stops": [str(it.game.id) for it in games if it.table.rules.vacations],
        "does_not_stop": [str(it.game.id) for it in games if not it.table.rules.vacations],
    }


class VacationView(APIView):
    @operation("getVacation", "See my vacation days", tag="players", answers={200: VacationJson})
    def get(self, request: Request) -> Response:
        return Response(_vacation_json(player_of(request)))

    @operation(
        "startVacation",
        "Go on vacation, from now",
        tag="players",
        body=_NEW_VACATION,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: VacationJson},
        refusals={409: "already_on_vacation"},
    )
    def post(self, request: Request) -> Response:
        """My clock stops in every game whose rules have `vacations`. I may still move."""

        def act() -> VacationJson:
            vacations.start_vacation(player_of(request), _NEW_VACATION.read(request)["days"])
            return _vacation_json(player_of(request))

        return Response(once(request, act), 201)

    @operation("endVacation", "End my vacation", tag="players", answers={200: VacationJson})
    def delete(self, request: Request) -> Response:
        """Days that have not begun are given back."""
        vacations.end_vacation(player_of(request))
        return Response(_vacation_json(player_of(request)))


class ForcedMovesView(APIView):
    @game_change(
        "setForcedMoves",
        "Have the server move for me when I have no choice",
        {403: "not_seated not_allowed", 409: "game_not_active"},
        _FORCED_MOVES,
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        """Everyone sees the setting. When the server draws for me, they learn that I had nothing
        to play, and when it does not, that I have. Accepting also gives up the challenge."""

        def change(player: Player, given: Fields) -> Snapshot:
            return make_move(player, game_id, Move("set_forced_moves", mode=given["mode"])).after

        return game_once(request, _FORCED_MOVES.read, change)
