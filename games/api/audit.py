"""What an auditor needs: replays, records and the keys that sign them."""

from datetime import date
from itertools import chain
from typing import Annotated, TypedDict
from uuid import UUID

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import shapes
from games.api.downloads import Download
from games.api.game_answer import GameJson
from games.api.operations import game_operation
from games.api.viewers import only_watches
from games.audit.transcript import transcript_lines
from games.engine.errors import Invalid
from games.engine.reading import LARGEST
from games.errors import GameNotOver
from games.selectors import records
from games.selectors.keys import published_keys
from games.selectors.past import replayed
from games.selectors.snapshots import Snapshot, load_for
from players.authentication import player_of
from unoserver.rest.queries import Choice, Query
from unoserver.rest.schema import operation
from unoserver.rest.streamed import json_pieces, streamed

NDJSON = "application/x-ndjson"
# For generated clients, most of which know no NDJSON.
BYTES = "application/octet-stream"
_NOT_OVER = {409: "game_not_over"}


class ReplayQuery(Query):
    seq = serializers.IntegerField(
        required=False, min_value=0, max_value=LARGEST, help_text="By default the latest event."
    )
    include = Choice(["hands"], required=False, help_text="Every hand, once the game is over.")


class RecordsQuery(Query):
    since = serializers.DateField(required=False, help_text="Finished on or after this day, UTC.")
    until = serializers.DateField(required=False, help_text="Finished on or before this day, UTC.")

    def validate(self, days: dict[str, date]) -> dict[str, date]:
        if days.get("since", date.min) > days.get("until", date.max):
            raise serializers.ValidationError({"until": "Must not be before `since`."})
        return days


class KeyJson(TypedDict):
    key_id: str
    algorithm: str
    public_key: Annotated[str, "As hex."]


class KeyListJson(TypedDict):
    keys: Annotated[list[KeyJson], "The present key first, then every one that has signed before."]


class ReplayView(Download):
    @game_operation(
        "replayGame",
        "See a game as it once stood",
        tag="audit",
        parameters=[ReplayQuery],
        answers={200: GameJson},
        refusals=_NOT_OVER,
        scope="read",
        lane="downloads",
    )
    def get(self, request: Request, game_id: UUID) -> Response:
        """The game after the move that made event `seq`, as you could see it then."""
        query, player = ReplayQuery.read(request), player_of(request)
        now, _ = load_for(player, game_id)
        if (seq := query.get("seq", now.head.seq)) > now.head.seq:
            raise Invalid("seq", f"The game's latest event is {now.head.seq}.")
        if "include" in query and not now.table.over:
            raise GameNotOver
        then = replayed(now, seq)
        game = shapes.game_json(then, None if only_watches(request, now) else then.seat_of(player))
        if "include" in query:
            game["hands"] = [list(seat.hand) for seat in then.table.seats]
        return Response(game)


class RecordView(Download):
    @game_operation(
        "getRecord",
        "Download a game's record, once it is over",
        tag="audit",
        answers={200: OpenApiResponse(OpenApiTypes.OBJECT, "Save it as it is, for `verify`.")},
        refusals=_NOT_OVER,
        scope="read",
        lane="downloads",
    )
    def get(self, request: Request, game_id: UUID) -> StreamingHttpResponse:
        return streamed(json_pieces(records.lazy_record(load_for(player_of(request), game_id)[0])))


class TranscriptView(Download):
    @game_operation(
        "getTranscript",
        "Read a game as text, once it is over",
        tag="audit",
        answers={(200, "text/plain"): OpenApiTypes.STR},
        refusals=_NOT_OVER,
        scope="read",
        lane="downloads",
    )
    def get(self, request: Request, game_id: UUID) -> StreamingHttpResponse:
        snapshot, _ = load_for(player_of(request), game_id)
        lines = transcript_lines(records.lazy_record(snapshot), _names(snapshot))
        return streamed(map(str.encode, lines), "text/plain; charset=utf-8")


def _names(snapshot: Snapshot) -> list[str]:
    names = {seat: person.marked_name for seat, person in snapshot.people.items()}
    return [
        names.get(number, f"{seat.bot} bot {number}" if seat.bot else f"Seat {number}")
        for number, seat in enumerate(snapshot.table.seats)
    ]


class MyRecordsView(Download):
    @operation(
        "exportRecords",
        "Download the records of my finished games",
        tag="audit",
        parameters=[RecordsQuery],
        answers={(200, NDJSON, BYTES): OpenApiResponse(OpenApiTypes.BINARY, "A record to a line.")},
        scope="read",
        lane="downloads",
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        query = RecordsQuery.read(request)
        found = records.lazy_records_of(player_of(request), query.get("since"), query.get("until"))
        pieces = (it for record in found for it in chain(json_pieces(record), [b"\n"]))
        return streamed(pieces, request.get_preferred_type([NDJSON, BYTES]) or NDJSON)


class KeysView(APIView):
    authentication_classes = permission_classes = ()

    @operation(
        "listKeys",
        "List the public keys that sign receipts",
        tag="audit",
        answers={200: KeyListJson},
        signed_in=False,
    )
    def get(self, request: Request) -> Response:
        return Response({"keys": [key.to_json() for key in published_keys()]})
