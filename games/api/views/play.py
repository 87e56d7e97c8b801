"""Making a move, and reading what has been played."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import paging, shapes
from games.api.once import once_by_memo
from games.api.queries import EventsQuery, MovesQuery
from games.api.schema.history import EventPageSerializer, MovePageSerializer, MoveResultSerializer
from games.api.schema.operations import game_operation
from games.api.schema.requests import MoveSerializer
from games.api.waiting import Wait
from games.audit.chain import Chain, Link
from games.engine.moves import MOVE_FIELDS, move_of
from games.engine.reading import Integer, Json, Readers, read_object
from games.selectors import history
from games.selectors.metrics import MOVE_SECONDS
from games.selectors.past import replayed
from games.selectors.snapshots import Snapshot, load, load_for
from games.services.idempotency import Key
from games.services.play import make_move
from players.authentication import player_of
from unoserver.rest.bodies import body_of
from unoserver.rest.schema import IDEMPOTENCY_KEY

_GUARDS = ("expected_seq", "expected_turn_id")
_FIELDS: Readers = {**MOVE_FIELDS, **dict.fromkeys(_GUARDS, Integer())}


class MovesView(APIView):
    @game_operation(
        "makeMove",
        "Make a move",
        tag="play",
        body=MoveSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: MoveResultSerializer},
        refusals={
            403: "not_seated not_allowed",
            409: "stale_state game_not_active not_your_turn wrong_phase card_not_in_hand "
            "only_drawn_card card_does_not_match invalid_target no_uno_window catch_too_early "
            "bluff_not_allowed must_play_drawn seat_away",
        },
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        """The answer comes once the move is committed. Bots reply afterwards, as events."""
        player = player_of(request)

        def result(after: Snapshot, links: list[Link]) -> Json:
            seat = after.seat_of(player)
            events = [shapes.event_json(link, seat) for link in links]
            return {"events": events, "game": shapes.game_json(after, seat)}

        def act(key: Key | None) -> Json:
            given = read_object(body_of(request), "", _FIELDS, required=["type"])
            guards = {name: given.pop(name, None) for name in _GUARDS}
            return result(*make_move(player, game_id, move_of(given), **guards, key=key))

        def answer_from(memo: Json) -> Json:
            snapshot = load(game_id)
            links = history.events_after(snapshot, memo["seq"] - 1, memo["events"])
            moved_on = snapshot.head != links[-1].head
            return result(replayed(snapshot, memo["seq"]) if moved_on else snapshot, links)

        with MOVE_SECONDS.time():
            return Response(once_by_memo(request, act, answer_from), 201)

    @game_operation(
        "listMoves",
        "Read the moves made so far, the oldest first",
        tag="play",
        parameters=[MovesQuery],
        answers={200: MovePageSerializer},
    )
    def get(self, request: Request, game_id: UUID) -> Response:
        query = MovesQuery.read(request)
        snapshot, _ = load_for(player_of(request), game_id)
        limit = query["limit"]
        moves = history.moves_after(snapshot, int(query.get("cursor", -1)), limit + 1)
        cursor = str(moves[limit - 1].seq) if len(moves) > limit else None
        return paging.page(request, [shapes.move_json(move) for move in moves[:limit]], cursor)


class EventsView(APIView):
    @game_operation(
        "listEvents",
        "Read what has happened",
        tag="play",
        parameters=[EventsQuery],
        answers={200: EventPageSerializer},
    )
    def get(self, request: Request, game_id: UUID) -> Response:
        query = EventsQuery.read(request)
        wait = Wait(request, game_id, query["wait"])
        snapshot, viewer = load_for(player_of(request), game_id)
        links = history.events_after(snapshot, query["after"], query["limit"])
        if not links:
            wait.for_news()
        answer: Json = {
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
