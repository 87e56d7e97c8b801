"""Making, finding, entering and running a tournament."""

from datetime import datetime
from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.response import Response

from games.engine.presets import PRESETS
from games.engine.rules import RULE_FIELDS, read_new_rules
from games.engine.setup import SETUP_FIELDS
from games.seen.shapes import RULE_CHOICES
from games.store.idempotency import FIRST_ANSWER
from games.store.models.game import VISIBILITIES
from games.tournaments import access, entering, organising
from games.tournaments.answers import TournamentJson, tournaments_json
from games.tournaments.models import Tournament
from players.authentication import device_of, player_of
from unoserver.reading import Flag, Integer, Json, ReadLater, Schema, Shape, Text, Word
from unoserver.refusals import Invalid
from unoserver.rest import pages
from unoserver.rest.bodies import Id
from unoserver.rest.queries import Query, Read
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route

TAG = "tournaments"
MOST_ROUNDS = 30
_CODE = Text(64)


class _Moment:
    schema = Schema(type="string", format="date-time")

    def __call__(self, value: object, path: str) -> datetime:
        try:
            if (moment := datetime.fromisoformat(Text(40)(value, path).upper())).tzinfo:
                return moment
        except (ValueError, Invalid):
            pass
        raise Invalid(path, "Must be a time with its zone, such as 2030-05-01T19:00:00Z.")


_NEW_TOURNAMENT = Shape(
    "NewTournament",
    {
        "name": Text(80),
        "rounds": Integer(1, MOST_ROUNDS),
        "table_size": SETUP_FIELDS["seats"],
        "round_seconds": RULE_FIELDS["time_limit_seconds"],
        "preset": Word(tuple(PRESETS)),
        "rules": ReadLater(RULE_CHOICES),
        "starts_at": _Moment(),
        "keep_schedule": Flag(),
        "final": Flag(),
        "rated": Flag(),
        "bots": Flag(),
        "visibility": Word(VISIBILITIES),
    },
    required=("name", "rounds", "table_size", "round_seconds"),
    notes={
        "table_size": "The most who sit at one table.",
        "round_seconds": "Each game's `time_limit_seconds`.",
        "preset": "Options to start from. `rules` go on top.",
        "rules": "`partners` is refused. The tournament sets the time limit, and has no vacations.",
        "starts_at": "Without it, the organiser starts it.",
        "keep_schedule": "Seat no round sooner than `round_seconds` after the one before.",
        "final": "Add one game for the best `table_size`, whose places are the top ranks.",
        "rated": "Rate those of its games that meet the other conditions. By default, no.",
        "bots": "Whether bot accounts may enter. By default, no.",
        "visibility": "By default `private`.",
    },
)
_EXAMPLES: dict[str, Json] = {
    "An evening": {
        "name": "Friday cup",
        "rounds": 4,
        "table_size": 4,
        "round_seconds": 900,
        "preset": "quick",
        "final": True,
    },
    "A season, with a round each week": {
        "name": "Office league",
        "rounds": 10,
        "table_size": 3,
        "round_seconds": 604800,
        "rules": {"max_rounds": 1, "turn_seconds": 28800},
        "keep_schedule": True,
    },
}


class TournamentsQuery(Query):
    public = serializers.BooleanField(
        default=False, help_text="In place of mine, those that anyone may join or watch."
    )
    cursor = pages.KeyCursor(datetime, UUID)
    limit = pages.limit(20, 100)


class TournamentQuery(Query):
    invite_code = Read(_CODE, required=False, help_text="To see a private one before joining.")


class TournamentPageJson(pages.Paged):
    results: list[TournamentJson]


def _answer(request: Request, tournament: Tournament) -> TournamentJson:
    return tournaments_json(device_of(request), [tournament])[0]


def _change(action: str, conflicts: str, **rest: Any) -> Route:
    rest.update(
        refusals={409: f"tournament_closed {conflicts}"}, scope="play", repeats=FIRST_ANSWER
    )
    return Route(
        f"POST tournaments/<id:tournament_id>/{action}", TAG, {200: TournamentJson}, **rest
    )


@Route(
    "POST tournaments",
    TAG,
    {201: TournamentJson},
    body=_NEW_TOURNAMENT,
    refusals={409: "limit_reached"},
    examples=_EXAMPLES,
    scope="play",
    repeats=FIRST_ANSWER,
)
def create_tournament(request: Request, body: Json) -> TournamentJson:
    """Make a tournament.

    You are its organiser, and play only by joining.
    """
    rules = read_new_rules(body.pop("rules", {}), body.pop("preset", "official"))
    choices = {"visibility": "private", **body}
    return _answer(request, organising.create(player_of(request), rules, choices))


@Route("GET tournaments", TAG, {200: TournamentPageJson}, query=TournamentsQuery, scope="read")
def list_tournaments(request: Request, query: Json) -> Response:
    """List the tournaments that I organise or have entered, the newest first."""
    find = access.open_to if query["public"] else access.tournaments_of
    found, cursor = pages.by_key(find(player_of(request)), ["-created_at", "-id"], query)
    return pages.page(request, tournaments_json(device_of(request), found), cursor)


@Route(
    "GET tournaments/<id:tournament_id>",
    TAG,
    {200: TournamentJson},
    query=TournamentQuery,
    scope="read",
)
def get_tournament(request: Request, tournament_id: UUID, query: Json) -> TournamentJson:
    """See a tournament."""
    code = query.get("invite_code")
    return _answer(request, access.load_for(player_of(request), tournament_id, code))


@_change(
    "join",
    "tournament_full limit_reached",
    body=Shape(
        "JoinTournament",
        {"invite_code": _CODE},
        notes={"invite_code": "Needed the first time, if it is private."},
    ),
    examples={"With a code": {"invite_code": "<the tournament's code>"}},
)
def join_tournament(request: Request, tournament_id: UUID, body: Json) -> TournamentJson:
    """Enter a tournament.

    You are seated from the next round on. If you were withdrawn, you keep your points.
    """
    code = body.get("invite_code")
    return _answer(request, entering.join(player_of(request), tournament_id, code))


@_change("leave", "", body=Shape("LeaveTournament", {"invite_code": _CODE}))
def leave_tournament(request: Request, tournament_id: UUID, body: Json) -> TournamentJson:
    """Withdraw from a tournament.

    You are seated in no more rounds. A game that you are in goes on, unless you resign it.
    """
    return _answer(request, entering.leave(player_of(request), tournament_id))


@_change("start", "tournament_already_started not_enough_players")
def start_tournament(request: Request, tournament_id: UUID) -> TournamentJson:
    """Start my tournament now.

    Its first round is seated moments later.
    """
    return _answer(request, organising.start(player_of(request), tournament_id))


@_change("cancel", "")
def cancel_tournament(request: Request, tournament_id: UUID) -> TournamentJson:
    """Cancel my tournament.

    The games that are being played go on, and are scored.
    """
    return _answer(request, organising.cancel(player_of(request), tournament_id))


@_change(
    "remove-player",
    "invalid_target",
    body=Shape("RemoveEntrant", {"player": Id()}, required=("player",)),
    examples={"An entrant": {"player": "<another player's id>"}},
)
def remove_entrant(request: Request, tournament_id: UUID, body: Json) -> TournamentJson:
    """Remove an entrant from my tournament.

    They are seated in no more rounds, and cannot join again. Nobody's points change.
    """
    organiser = player_of(request)
    return _answer(request, organising.remove_player(organiser, tournament_id, body["player"]))
