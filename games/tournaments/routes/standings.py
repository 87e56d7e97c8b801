"""What a tournament has come to: its games, its standings and its records."""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.response import Response

from games.evidence import records, spreadsheets
from games.evidence.routes import RECORD_LINES, download, record_lines
from games.store.access import hidden_from
from games.store.answers import my_game_json
from games.store.models import Game
from games.store.paging import GamePageJson
from games.store.snapshots import load, load_many
from games.tournaments import access
from games.tournaments.answers import EntrantJson, standings_json
from games.tournaments.models import Pairing, Tournament
from games.tournaments.routes.tournaments import MOST_ROUNDS, TAG, TournamentQuery
from players.authentication import player_of
from players.models import Player
from unoserver.reading import Json
from unoserver.rest import pages
from unoserver.rest.queries import Query
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route
from unoserver.rest.streamed import streamed

_ONE = "GET tournaments/<id:tournament_id>"
_IN_ORDER = ("rank", "id")
_BY_TABLE = ("round", "number")
_TOTALS = ("points", "wins", "opponents_points", "withdrawn")
_OF_A_ROUND = ("place", "points", "game")


class TournamentGamesQuery(Query):
    round = serializers.IntegerField(
        required=False, min_value=1, max_value=MOST_ROUNDS + 1, help_text="By default, all."
    )
    cursor = pages.KeyCursor(float, float)
    limit = pages.limit(20, 100)


class StandingsQuery(TournamentQuery):
    cursor = pages.KeyCursor(float, float)
    limit = pages.limit(50, 100)


class EntrantPageJson(pages.Paged):
    results: list[EntrantJson]


def _tables_for(player: Player, tournament_id: UUID) -> QuerySet[Pairing]:
    """Find the pairings whose games the player may see. A block hides one only from an outsider."""
    tables = access.load_for(player, tournament_id).pairings.exclude(game=None)
    if access.is_member(player, tournament_id):
        return tables
    return tables.filter(game__in=Game.objects.exclude(hidden_from(player)))


@Route(f"{_ONE}/games", TAG, {200: GamePageJson}, query=TournamentGamesQuery, scope="read")
def list_tournament_games(request: Request, tournament_id: UUID, query: Json) -> Response:
    """List a tournament's games, by round and table."""
    tables = _tables_for(player_of(request), tournament_id)
    wanted = tables.filter(round=query["round"]) if "round" in query else tables
    found, cursor = pages.by_key(wanted, _BY_TABLE, query)
    games = load_many([it.game_id for it in found if it.game_id])
    return pages.page(request, [my_game_json(request, it) for it in games], cursor)


@Route(f"{_ONE}/standings", TAG, {200: EntrantPageJson}, query=StandingsQuery, scope="read")
def list_standings(request: Request, tournament_id: UUID, query: Json) -> Response:
    """List a tournament's entrants, the best first.

    The standings are final once the tournament is `finished`.
    """
    tournament = access.load_for(player_of(request), tournament_id, query.get("invite_code"))
    found, cursor = pages.by_key(tournament.ranked(), _IN_ORDER, query)
    return pages.page(request, standings_json(found), cursor)


@download(f"{_ONE}/standings.csv", {(200, "text/csv"): OpenApiTypes.BINARY}, tag=TAG)
def export_standings(request: Request, tournament_id: UUID) -> StreamingHttpResponse:
    """Download a tournament's standings, for a spreadsheet."""
    tournament = access.load_for(player_of(request), tournament_id)
    rows = standings_json(list(tournament.ranked().order_by(*_IN_ORDER)))
    sheet = spreadsheets.lines(_sheet(tournament, rows))
    answer = streamed([spreadsheets.MARK, sheet], "text/csv; charset=utf-8")
    answer["Content-Disposition"] = 'attachment; filename="standings.csv"'
    return answer


def _sheet(tournament: Tournament, standings: list[EntrantJson]) -> Iterator[list[object]]:
    numbers = range(1, tournament.round + 1)
    titles = ["final" if tournament.is_final(it) else f"round_{it}" for it in numbers]
    by_round = [f"{title}_{field}" for title in titles for field in _OF_A_ROUND]
    yield ["rank", "player_id", "name", *_TOTALS, *by_round]
    for row in standings:
        player, totals = row["player"], dict(row)
        played = {it["round"]: dict(it) for it in row["rounds"]}
        yield [
            row["rank"],
            *((player["id"], player["username"]) if player else (None, None)),
            *(totals[it] for it in _TOTALS),
            *(played.get(number, {}).get(field) for number in numbers for field in _OF_A_ROUND),
        ]


@download(f"{_ONE}/records", RECORD_LINES, tag=TAG)
def export_tournament_records(request: Request, tournament_id: UUID) -> StreamingHttpResponse:
    """Download the records of a tournament's finished games, by round and table."""
    finished = _tables_for(player_of(request), tournament_id).filter(game__status="finished")
    # Listed now, so that a database that is down gives an error and not an empty stream.
    ids = list(finished.order_by(*_BY_TABLE).values_list("game", flat=True))
    return record_lines(request, (records.lazy_record(load(it)) for it in ids))
