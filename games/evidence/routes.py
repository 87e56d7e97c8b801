"""What an auditor needs: replays, records, the keys that sign them, and proofs of the log."""

from collections.abc import Iterable
from itertools import chain
from typing import Annotated, Any, TypedDict
from uuid import UUID

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.response import Response

from games.audit.transcript import transcript_lines
from games.evidence import devices, records
from games.evidence.answers import GameRecordJson, KeyJson
from games.evidence.log import reading
from games.store.access import load_for, only_watches, require_seat, viewer_for
from games.store.answers import GameJson, game_json
from games.store.errors import GameNotOver
from games.store.paging import DaysQuery
from games.store.past import replayed
from games.store.signing import published_keys
from games.store.snapshots import load
from players import limits
from players.authentication import device_of, player_of
from unoserver.reading import LARGEST, Json
from unoserver.refusals import Invalid
from unoserver.rest import pages
from unoserver.rest.queries import Choice, Query
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route
from unoserver.rest.schema import Opaque
from unoserver.rest.streamed import json_pieces, streamed

NDJSON = "application/x-ndjson"
# For generated clients, most of which know no NDJSON.
BYTES = "application/octet-stream"
RECORD_LINES = {
    (200, NDJSON, BYTES): Opaque(OpenApiTypes.BINARY, "A record to a line.", GameRecordJson)
}
_NOT_OVER = {409: "game_not_over"}


class ReplayQuery(Query):
    seq = serializers.IntegerField(
        required=False, min_value=0, max_value=LARGEST, help_text="By default the latest event."
    )
    include = Choice(["hands"], required=False, help_text="Every hand, once the game is over.")


class DevicesQuery(Query):
    cursor = pages.NumberCursor()
    limit = pages.limit(100, 200)


class DeviceOfMovesPageJson(pages.Paged):
    results: list[devices.DeviceOfMovesJson]


class KeyListJson(TypedDict):
    keys: Annotated[list[KeyJson], "The present key first, then every one that has signed before."]


class LogProofJson(TypedDict):
    index: Annotated[int, "Of the game's entry, from 0."]
    checkpoint: Annotated[str, "A signed note, as `/log/checkpoint` gives."]
    hashes: Annotated[list[str], "The inclusion proof, as hex, from the leaf upwards."]


def download(address: str, answers: dict[Any, Any], tag: str = "audit", **rest: Any) -> Route:
    """Declare a route whose answer grows with a game, or with how many games a player has."""
    rest.update(scope="read", lane="downloads", rates=[limits.DOWNLOADS])
    return Route(address, tag, answers, **rest)


@download("GET games/<id:game_id>/replay", {200: GameJson}, query=ReplayQuery, refusals=_NOT_OVER)
def replay_game(request: Request, game_id: UUID, query: Json) -> GameJson:
    """See a game as it once stood.

    The game after the move that made event `seq`, as you could see it then.
    """
    device = device_of(request)
    now = load_for(device.player, game_id)
    if (seq := query.get("seq", now.head.seq)) > now.head.seq:
        raise Invalid("seq", f"The game's latest event is {now.head.seq}.")
    if "include" in query and not now.table.over:
        raise GameNotOver
    then = replayed(now, seq)
    game = game_json(then, viewer_for(device.player_id, then, only_watches(device.scope, now)))
    if "include" in query:
        game["hands"] = [list(seat.hand) for seat in then.table.seats]
    return game


@download(
    "GET games/<id:game_id>/record",
    {200: Opaque(OpenApiTypes.OBJECT, "Save it as it is, for `verify`.", GameRecordJson)},
    refusals=_NOT_OVER,
)
def get_record(request: Request, game_id: UUID) -> StreamingHttpResponse:
    """Download a game's record, once it is over."""
    return streamed(json_pieces(records.lazy_record(load_for(player_of(request), game_id))))


@download(
    "GET games/<id:game_id>/transcript", {(200, "text/plain"): OpenApiTypes.STR}, refusals=_NOT_OVER
)
def get_transcript(request: Request, game_id: UUID) -> StreamingHttpResponse:
    """Read a game as text, once it is over."""
    game = load_for(player_of(request), game_id)
    lines = transcript_lines(records.lazy_record(game), records.seat_names(game), game.results)
    return streamed(map(str.encode, lines), "text/plain; charset=utf-8")


@download("GET me/records", RECORD_LINES, query=DaysQuery)
def export_records(request: Request, query: Json) -> StreamingHttpResponse:
    """Download the records of my finished games."""
    found = records.lazy_records_of(player_of(request), query.get("since"), query.get("until"))
    return record_lines(request, found)


def record_lines(request: Request, found: Iterable[Json]) -> StreamingHttpResponse:
    pieces = (it for record in found for it in chain(json_pieces(record), [b"\n"]))
    return streamed(pieces, request.get_preferred_type([NDJSON, BYTES]) or NDJSON)


@Route(
    "GET games/<id:game_id>/log-proof",
    "audit",
    {200: LogProofJson},
    scope="read",
    refusals={409: "game_not_over not_in_log"},
)
def get_log_proof(request: Request, game_id: UUID) -> LogProofJson:
    """Prove that a game is in the public log.

    Every game that was dealt enters the log within seconds of its end.
    """
    table = load_for(player_of(request), game_id).table
    if not table.over:
        raise GameNotOver("A game enters the log once it is over.")
    if not table.round:
        raise reading.NotInLog("This game was never dealt, so it does not enter the log.")
    index, checkpoint, hashes = reading.proof_for(game_id)
    return {"index": index, "checkpoint": checkpoint, "hashes": [it.hex() for it in hashes]}


@Route(
    "GET games/<id:game_id>/devices",
    "audit",
    {200: DeviceOfMovesPageJson},
    query=DevicesQuery,
    refusals={403: "not_seated"},
)
def list_devices_of_moves(request: Request, game_id: UUID, query: Json) -> Response:
    """List the devices that made my moves in a game.

    There is a row for my first move after the deal, and for each that came from another device
    than the one before it.
    """
    require_seat(player := player_of(request), load(game_id))
    changes = devices.changes_of(player.id).filter(game=game_id)
    after = [int(query["cursor"])] if "cursor" in query else None
    found, cursor = pages.by_key(changes, ["seq"], {**query, "cursor": after})
    return pages.page(request, [devices.change_json(it) for it in found], cursor)


@Route("GET keys", "audit", {200: KeyListJson}, signed_in=False)
def list_keys(request: Request) -> Json:
    """List the public keys that sign receipts."""
    return {"keys": [key.to_json() for key in published_keys()]}
