"""A tournament and its standings, as the API gives them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, TypedDict, cast

from django.db.models import Count

from games.engine.rules import read_rules
from games.seen.shapes import RulesJson
from games.store.models.game import VISIBILITIES
from games.tournaments import scoring
from games.tournaments.models import EndReason, Entrant, Score, Status, Tournament, Withdrawal
from players.fields import player_json
from players.models import Player, Token
from players.public import PlayerJson
from unoserver.reading import Time, one_of
from unoserver.rest.times import time_json


class MyEntryJson(TypedDict):
    withdrawn: Annotated[Withdrawal | None, "Why I am seated in no more rounds."]
    rank: int | None
    points: float
    game: Annotated[str | None, "The id of my game in this round, until it is over."]


class TournamentJson(TypedDict):
    id: str
    name: str
    status: Status
    end_reason: EndReason | None
    round: Annotated[int, "The latest to be seated, or 0. The final is the one after `rounds`."]
    next_round_at: Annotated[Time | None, "Null unless it waits for a time that is set."]
    revision: Annotated[int, "It grows when the entrants, the tables or the standings change."]
    entrants: Annotated[int, "How many are not withdrawn."]
    organiser: Annotated[PlayerJson | None, "Null once their account is deleted."]
    invite_code: Annotated[str | None, "Shown only to the organiser and the entrants."]
    me: Annotated[MyEntryJson | None, "Null if I have never joined."]
    visibility: Annotated[str, one_of(VISIBILITIES)]
    rounds: int
    table_size: int
    round_seconds: int
    rules: RulesJson
    starts_at: Time | None
    keep_schedule: bool
    final: bool
    rated: bool
    bots: bool
    created_at: Time


class RoundResultJson(TypedDict):
    round: int
    game: Annotated[str | None, "Null for a bye."]
    place: Annotated[int | None, "Null for a bye, and for a game that is running or was stopped."]
    points: Annotated[float | None, "Null while the game is running. The final gives 0."]
    absent: bool


class EntrantJson(TypedDict):
    """A row of a tournament's standings."""

    rank: Annotated[int, "From 1. Those whom nothing parts share one."]
    player: Annotated[PlayerJson | None, "Null once the account is deleted."]
    points: Annotated[float, "The unrounded sum."]
    wins: int
    opponents_points: Annotated[float, "The mean of their `points`, counting each meeting."]
    withdrawn: bool
    rounds: Annotated[list[RoundResultJson], "Those in which the entrant was seated."]


def _player_json(player: Player | None) -> PlayerJson | None:
    return player_json(player) if player else None


def tournaments_json(device: Token, tournaments: Sequence[Tournament]) -> list[TournamentJson]:
    """Give tournaments as a device sees them, in four statements however many they are."""
    entrants = Entrant.objects.filter(tournament__in=tournaments)
    counts = dict(entrants.filter(withdrawn="").values_list("tournament").annotate(Count("pk")))
    entries = {it.tournament_id: it for it in entrants.filter(player=device.player_id)}
    playing = Score.objects.filter(entrant__in=entries.values(), pairing__state="playing")
    games = {
        entrant: str(game) for entrant, game in playing.values_list("entrant", "pairing__game")
    }
    organisers = Player.objects.in_bulk([it.organiser_id for it in tournaments])

    def my_entry(entry: Entrant) -> MyEntryJson:
        withdrawn, game = cast(Withdrawal | None, entry.withdrawn or None), games.get(entry.pk)
        return {"withdrawn": withdrawn, "rank": entry.rank, "points": entry.points, "game": game}

    def described(it: Tournament) -> TournamentJson:
        entry = entries.get(it.id)
        is_in = it.organiser_id == device.player_id or (entry and not entry.withdrawn)
        return {
            "id": str(it.id),
            "name": it.name,
            "status": cast(Status, it.status),
            "end_reason": cast(EndReason | None, it.end_reason or None),
            "round": it.round,
            "next_round_at": time_json(it.starts_at if it.status == "waiting" else it.due_at),
            "revision": it.revision,
            "entrants": counts.get(it.id, 0),
            "organiser": _player_json(organisers.get(it.organiser_id)),
            "invite_code": it.invite_code if is_in and device.scope != "read" else None,
            "me": my_entry(entry) if entry else None,
            "visibility": it.visibility,
            "rounds": it.rounds,
            "table_size": it.table_size,
            "round_seconds": it.round_seconds,
            "rules": read_rules(it.rules).to_json(),
            "starts_at": time_json(it.starts_at),
            "keep_schedule": it.keep_schedule,
            "final": it.final,
            "rated": it.rated,
            "bots": it.bots,
            "created_at": time_json(it.created_at),
        }

    return [described(it) for it in tournaments]


def standings_json(entrants: Sequence[Entrant]) -> list[EntrantJson]:
    """Give the rows of entrants who have a rank."""
    players = Player.objects.in_bulk([it.player_id for it in entrants])
    rounds: dict[int, list[RoundResultJson]] = defaultdict(list)
    scores = Score.objects.filter(entrant__in=entrants).exclude(pairing__state="planned")
    fields = ("entrant", "pairing__round", "pairing__game", "place", "share", "absent")
    for entrant, number, game, place, share, absent in scores.order_by("pk").values_list(*fields):
        rounds[entrant].append(
            {
                "round": number,
                "game": game and str(game),
                "place": place,
                "points": None if share is None else scoring.points_of(share),
                "absent": absent,
            }
        )
    return [
        {
            "rank": cast(int, it.rank),
            "player": _player_json(players.get(it.player_id)),
            "points": it.points,
            "wins": it.wins,
            "opponents_points": it.opponents_points,
            "withdrawn": bool(it.withdrawn),
            "rounds": rounds[it.pk],
        }
        for it in entrants
    ]
