"""Reading a game's events, and waiting for the next by a long poll or on a stream."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework import serializers

from games.play.listening import waiting
from games.play.listening.event_pages import EventPageJson, Reading, Wanted
from games.play.listening.game_follower import GameFollower
from games.store.access import load_for, viewer_of
from players.authentication import device_of, player_of
from unoserver.reading import LARGEST, Json
from unoserver.rest import pages
from unoserver.rest.queries import Query, Words
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route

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
    limit = pages.limit(_PAGE, 1000)
    wait = waiting.wait_field()


@Route(
    "GET games/<id:game_id>/events",
    "play",
    {200: EventPageJson},
    query=EventsQuery,
    scope="read",
    lane="play",
)
def list_events(request: Request, game_id: UUID, query: Json) -> EventPageJson | HttpResponse:
    """Read what has happened."""
    wanted = Wanted(query["after"], query["limit"], frozenset(query.get("include", ())))
    reading = Reading.of(load_for(player_of(request), game_id), wanted)
    page = reading.json(viewer_of(device_of(request), reading.snapshot), wanted)
    if reading.links or not query["wait"] or reading.is_spent(wanted):
        return page
    follower = GameFollower(device_of(request), game_id, wanted)
    follower.take(reading)
    return waiting.held(request, page, follower, query["wait"])


@Route(
    "GET games/<id:game_id>/stream",
    "play",
    {**waiting.stream_of(EventPageJson, "an `EventPage`"), 204: None},
    query=StreamQuery,
    headers=[waiting.LAST_EVENT_ID],
    scope="read",
    lane="play",
)
def stream_events(request: Request, game_id: UUID, query: Json) -> HttpResponse:
    """Hear of what happens, as it happens.

    A message's `id` is the `seq` of its last event. A comment comes every 15 seconds that
    have none. The stream ends after the game's last event, and connecting again then gets 204. It
    also ends if my token is revoked, I leave, or I may no longer watch.
    """
    after = waiting.resumed_from(request, _after(), query["after"])
    wanted = Wanted(after, _PAGE, frozenset(query.get("include", ())))
    reading = Reading.of(load_for(player_of(request), game_id), wanted)
    if reading.is_spent(wanted):
        return HttpResponse(status=204)
    follower = GameFollower(device_of(request), game_id, wanted)
    return waiting.streamed(request, follower.take(reading), follower)
