"""Making a move, and reading what has been played."""

from typing import TypedDict
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import paging, shapes
from games.api.event_answer import EventJson
from games.api.game_answer import GameJson, PastMoveJson
from games.api.game_parts import GUARDS, MOVE
from games.api.once import once_with_own_key
from games.api.operations import game_operation
from games.audit.chain import Link
from games.engine.moves import move_of
from games.engine.reading import Json
from games.errors import NotFound
from games.models import Move, sql
from games.selectors import history
from games.selectors.metrics import MOVE_SECONDS, MOVES
from games.selectors.past import replayed
from games.selectors.snapshots import Snapshot, load, snapshot_of
from games.services.idempotency import Key
from games.services.play import make_move
from players.authentication import player_of
from players.models import Token
from players.tokens import find_token_with
from unoserver.rest.queries import Query
from unoserver.rest.schema import IDEMPOTENCY_KEY


class MovesQuery(Query):
    cursor = paging.NumberCursor()
    limit = paging.limit(100, 1000)


class MoveResultJson(TypedDict):
    events: list[EventJson]
    game: GameJson


class MovePageJson(paging.Paged):
    results: list[PastMoveJson]


def move_json(move: Move) -> PastMoveJson:
    return shapes.past_move_json(move.seq, move.command)


class MovesView(APIView):
    def find_token(self, secret: str, for_change: bool) -> Token | None:
        """Read the game in the statement that checks the token, which saves a move a round trip."""
        game_id = self.kwargs["game_id"]
        token, self._game_row = find_token_with(
            secret, for_change, sql.READ_GAME_TO_MOVE, game=game_id
        )
        return token

    def _game_read_with_token(self) -> Snapshot:
        if self._game_row[0] is None:
            raise NotFound
        return snapshot_of(self._game_row)

    @game_operation(
        "makeMove",
        "Make a move",
        tag="play",
        body=MOVE,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: MoveResultJson},
        refusals={
            403: "not_seated not_allowed",
            409: "stale_state game_not_active not_your_turn wrong_phase card_not_in_hand "
            "only_drawn_card card_does_not_match invalid_target no_uno_window catch_too_early "
            "bluff_not_allowed must_play_drawn seat_away",
        },
        scope="play",
        lane="play",
    )
    def post(self, request: Request, game_id: UUID) -> Response:
        """The answer comes once the move is committed. Bots reply afterwards, as events."""
        player = player_of(request)

        def result(after: Snapshot, links: list[Link]) -> MoveResultJson:
            seat = after.seat_of(player)
            events = [shapes.event_json(link, seat) for link in links]
            return {"events": events, "game": shapes.game_json(after, seat)}

        def act(key: Key | None) -> MoveResultJson:
            given = MOVE.read(request)
            guards = {name: given.pop(name, None) for name in GUARDS}
            seen = self._game_read_with_token()
            change = make_move(player, game_id, move_of(given), **guards, key=key, seen=seen)
            MOVES.inc()
            return result(*change)

        def answer_from(memo: Json) -> MoveResultJson:
            snapshot = load(game_id)
            links = history.events_after(snapshot, memo["seq"] - 1, memo["events"])
            moved_on = snapshot.head != links[-1].head
            return result(replayed(snapshot, links[-1].seq) if moved_on else snapshot, links)

        with MOVE_SECONDS.time():
            return Response(once_with_own_key(request, act, answer_from), 201)

    @game_operation(
        "listMoves",
        "Read the moves made so far, the oldest first",
        tag="play",
        parameters=[MovesQuery],
        answers={200: MovePageJson},
        scope="read",
    )
    def get(self, request: Request, game_id: UUID) -> Response:
        query = MovesQuery.read(request)
        snapshot = self._game_read_with_token()
        snapshot.viewer(player_of(request))
        limit = query["limit"]
        moves = history.moves_after(snapshot, int(query.get("cursor", -1)), limit + 1)
        cursor = str(moves[limit - 1].seq) if len(moves) > limit else None
        return paging.page(request, [move_json(move) for move in moves[:limit]], cursor)
