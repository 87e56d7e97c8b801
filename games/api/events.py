"""Reading a game's events, and waiting for the next."""

from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import paging, shapes
from games.api.event_answer import EventPageJson
from games.api.operations import game_operation
from games.api.viewers import load_as_seen
from games.api.waiting import Wait, wait_field
from games.audit.chain import Chain
from games.engine.reading import LARGEST
from games.selectors import history
from unoserver.rest.queries import Query, Words


class EventsQuery(Query):
    after = serializers.IntegerField(
        default=-1, min_value=-1, max_value=LARGEST, help_text="The last `seq` that you have."
    )
    limit = paging.limit(200, 1000)
    wait = wait_field()
    include = Words(
        ["game", "proof"],
        required=False,
        help_text="`game` adds the Game at `seq`, and `proof` what each event's hash covers. "
        "For both, send `game,proof`.",
    )


class EventsView(APIView):
    @game_operation(
        "listEvents",
        "Read what has happened",
        tag="play",
        parameters=[EventsQuery],
        answers={200: EventPageJson},
        scope="read",
    )
    def get(self, request: Request, game_id: UUID) -> Response:
        query = EventsQuery.read(request)
        wait = Wait(request, game_id, query["wait"])
        snapshot, viewer = load_as_seen(request, game_id)
        links = history.events_after(snapshot, query["after"], query["limit"])
        if not links:
            wait.for_news()
        answer: EventPageJson = {
            "events": [shapes.event_json(link, viewer) for link in links],
            "seq": snapshot.head.seq,
            "has_more": bool(links) and links[-1].seq < snapshot.head.seq,
        }
        if "proof" in query.get("include", ()):
            chain, moves = Chain(str(game_id), snapshot.seed), history.moves_behind(snapshot, links)
            for event, link in zip(answer["events"], links, strict=True):
                event["proof"] = shapes.proof_json(chain, link, moves.get(link.seq), viewer)
        if "game" in query.get("include", ()):
            answer["game"] = shapes.game_json(snapshot, viewer)
        return Response(answer)
