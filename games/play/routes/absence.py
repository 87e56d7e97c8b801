"""Vacations and forced moves."""

from typing import Annotated, TypedDict
from uuid import UUID

from django.db.models import F

from games.engine.moves import FORCED_MOVE_MODES
from games.play import forced_moves, vacations
from games.play.vacations import days_left, ends_at
from games.store.answers import GameJson, my_game_json
from games.store.game_routes import game_change
from games.store.idempotency import FIRST_ANSWER
from games.store.lists import MOST_OPEN_GAMES, unfinished_of
from players.authentication import player_of
from players.limits import Rate
from players.models import Player
from unoserver.database import clock
from unoserver.reading import Integer, Json, Shape, Time, Word
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route
from unoserver.rest.times import time_json

# Each is an event in every game that it stops, and so is its end.
_VACATIONS = Rate("tries at starting a vacation", 30, 3600)
_NEW_VACATION = Shape("NewVacation", {"days": Integer(1)}, required=("days",))
_FORCED_MOVES = Shape("ForcedMoves", {"mode": Word(FORCED_MOVE_MODES)}, required=("mode",))


class VacationJson(TypedDict):
    until: Annotated[Time | None, "Null when not on vacation."]
    days_left: Annotated[int, "Of this year's allowance."]
    stops: Annotated[list[str], "My unfinished games in which a vacation stops my clock."]
    does_not_stop: Annotated[list[str], "Those whose rules lack `vacations`. Their clocks run on."]


def _vacation_json(player: Player) -> VacationJson:
    now = clock.now()
    games = unfinished_of(player.id).order_by("act_by", "-created_at", "pk")
    found = games.annotate(seat=F("my_seat")).values_list("pk", "seat", "state__seats", "rules")
    has_vacations = {
        str(game_id): rules.get("vacations")
        for game_id, seat, seats, rules in found[:MOST_OPEN_GAMES]
        if seats[seat]["state"] != "resigned"
    }
    return {
        "until": time_json(ends_at(player, now)),
        "days_left": days_left(player, now),
        "stops": [game for game, stops in has_vacations.items() if stops],
        "does_not_stop": [game for game, stops in has_vacations.items() if not stops],
    }


@Route("GET me/vacation", "players", {200: VacationJson})
def get_vacation(request: Request) -> VacationJson:
    """See my vacation days."""
    return _vacation_json(player_of(request))


@Route(
    "POST me/vacation",
    "players",
    {201: VacationJson},
    body=_NEW_VACATION,
    refusals={409: "already_on_vacation"},
    examples={"For a day": {"days": 1}},
    rates=[_VACATIONS],
    repeats=FIRST_ANSWER,
)
def start_vacation(request: Request, body: Json) -> VacationJson:
    """Go on vacation, from now.

    My clock stops in every game whose rules have `vacations`. I may still move.
    """
    vacations.start_vacation(player_of(request), body["days"])
    return _vacation_json(player_of(request))


@Route("DELETE me/vacation", "players", {200: VacationJson})
def end_vacation(request: Request) -> VacationJson:
    """End my vacation.

    Days that have not begun are given back.
    """
    vacations.end_vacation(player_of(request))
    return _vacation_json(player_of(request))


@game_change(
    "forced-moves",
    {403: "not_seated not_allowed", 409: "game_not_active"},
    body=_FORCED_MOVES,
    examples={"Draw for me": {"mode": "draw"}},
)
def set_forced_moves(request: Request, game_id: UUID, body: Json) -> GameJson:
    """Have the server move for me when I have no choice.

    Everyone sees the setting. When the server draws for me, they learn that I had nothing
    to play, and when it does not, that I have. Accepting also gives up the challenge.
    """
    return my_game_json(request, forced_moves.set_mode(player_of(request), game_id, body["mode"]))
