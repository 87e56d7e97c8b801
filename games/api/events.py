"""Reading a game's events, and waiting for the next by a long poll or on a stream."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import paging, waiting
from games.api.event_answer import EventPageJson
from games.api.event_pages import Reading, Wanted
from games.api.game_follower import GameFollower
from games.api.operations import game_operation
from games.api.viewers import load_as_seen
from games.engine.reading import LARGEST
from players.authentication import device_of
from unoserver.rest.queries import Query, Words

_PAGE = 200


def _after() -> serializers.IntegerField:
    about = "The last `seq` that you have."
    return serializers.IntegerField(default=-1, min_value=-1, max_value=LARGEST, help_text=about)


class StreamQuery(Query):
    after = _after()
    include = Words(
        ["game", "proof"],
        required=False,
        help_text="`game` adds the Game at `seq`, and `proof` what each event's hash covers. "
        "For both, send `game,proof`.",
    )


class EventsQuery(StreamQuery):
    limit = paging.limit(_PAGE, 1000)
    wait = waiting.wait_field()


class EventsView(APIView):
    @game_operation(
        "listEvents",
        "Read what has happened",
        tag="play",
        parameters=[EventsQuery],
        answers={200: EventPageJson},
        scope="read",
        lane="play",
    )
    def get(self, request: Request, game_id: UUID) -> Response:
        query = EventsQuery.read(request)
        wanted = Wanted(query["after"], query["limit"], frozenset(query.get("include", ())))
        snapshot, viewer = load_as_seen(request, game_id)
        reading = Reading.of(snapshot, wanted)
        answer = Response(reading.json(viewer, wanted))
        if reading.links or not query["wait"]:
            return answer
        follower = GameFollower(device_of(request), game_id, wanted)
        follower.take(reading)
        return waiting.held(request, answer, follower, query["wait"])


class GameStreamView(APIView):
    @game_operation(
        "streamEvents",
        "Hear of what happens, as it happens",
        tag="play",
        parameters=[StreamQuery, waiting.LAST_EVENT_ID],
        answers=waiting.stream_of("an `EventPage`"),
        scope="read",
        lane="play",
    )
    def get(self, request: Request, game_id: UUID) -> HttpResponse:
        """A message's `id` is the `seq` of its last event. A comment comes every 15 seconds that
        have none. The stream ends if my token is revoked, I leave, or I may no longer watch."""
        query = StreamQuery.read(request)
        after = waiting.resumed_from(request, _after(), query["after"])
        wanted = Wanted(after, _PAGE, frozenset(query.get("include", ())))
        follower = GameFollower(device_of(request), game_id, wanted)
        first = follower.take(Reading.of(load_as_seen(request, game_id)[0], wanted))
        return waiting.streamed(request, first, follower)
