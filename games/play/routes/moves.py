"""Making a move, and reading what has been played."""

from typing import TypedDict
from uuid import UUID

from rest_framework.response import Response

from games.audit.chain import Link
from games.engine.moves import move_of
from games.play import moves
from games.play.metrics import MOVE_SECONDS, MOVES
from games.seen.answers import PastMove
from games.seen.events import SeenEvent, event_json
from games.seen.game import past_move_json
from games.seen.shapes import GUARDS, MOVE
from games.store import history, sql
from games.store.access import load_for, viewer_for
from games.store.answers import GameJson, game_json
from games.store.errors import NoSuchGame
from games.store.idempotency import PlayerKey
from games.store.past import replayed
from games.store.snapshots import Snapshot, load, snapshot_of
from players.authentication import BearerToken, player_of, secret_of
from players.models import Token
from players.tokens import find_token_with
from unoserver.reading import Json
from unoserver.rest import pages
from unoserver.rest.idempotency import Repeats
from unoserver.rest.queries import Query
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route


class MovesQuery(Query):
    cursor = pages.NumberCursor()
    limit = pages.limit(100, 1000)


class MoveResultJson(TypedDict):
    events: list[SeenEvent]
    game: GameJson


class MovePageJson(pages.Paged):
    results: list[PastMove]


class _TokenAndGame(BearerToken):
    """Reads the game in the statement that checks the token, which saves a move a round trip."""

    def find(self, request: Request, for_change: bool) -> Token | None:
        also, game_id = sql.READ_GAME_TO_MOVE, request.path_parts["game_id"]
        token, self._row = find_token_with(secret_of(request), for_change, also, game=game_id)
        return token

    @classmethod
    def game_of(cls, request: Request) -> Snapshot:
        read = request.successful_authenticator
        assert isinstance(read, cls)
        if read._row[0] is None:
            raise NoSuchGame
        return snapshot_of(read._row)


def _result(request: Request, after: Snapshot, links: list[Link]) -> MoveResultJson:
    viewer = viewer_for(player_of(request).id, after)
    events = [event_json(link, viewer.seat) for link in links]
    return {"events": events, "game": game_json(after, viewer)}


def _result_again(request: Request, key: PlayerKey, memo: Json) -> MoveResultJson:
    """Work a move's first answer out again, from the history."""
    game = load(request.path_parts["game_id"])
    links = history.events_after(game, memo["seq"] - 1, memo["events"])
    moved_on = game.head != links[-1].head
    return _result(request, replayed(game, links[-1].seq) if moved_on else game, links)


@Route(
    "POST games/<id:game_id>/moves",
    "play",
    {201: MoveResultJson},
    body=MOVE,
    refusals={
        403: "not_seated not_allowed",
        409: "stale_state game_not_active not_your_turn wrong_phase card_not_in_hand "
        "only_drawn_card card_does_not_match invalid_target no_uno_window catch_too_early "
        "bluff_not_allowed must_play_drawn seat_away",
    },
    examples={
        "Play a card": {"type": "play", "card": "red-2"},
        "Play a wild": {"type": "play", "card": "wild", "color": "blue"},
        "Draw": {"type": "draw"},
        "Resign": {"type": "resign"},
    },
    authentication=_TokenAndGame,
    scope="play",
    lane="play",
    repeats=Repeats(PlayerKey.of, _result_again),
)
def make_move(request: Request, game_id: UUID, body: Json, key: PlayerKey | None) -> MoveResultJson:
    """Make a move.

    The answer comes once the move is committed. Bots reply afterwards, as events.
    """
    with MOVE_SECONDS.time():
        guards = {name: body.pop(name, None) for name in GUARDS}
        seen = _TokenAndGame.game_of(request)
        change = moves.make_move(
            player_of(request), game_id, move_of(body), **guards, key=key, seen=seen
        )
        MOVES.inc()
        return _result(request, *change)


@Route("GET games/<id:game_id>/moves", "play", {200: MovePageJson}, query=MovesQuery, scope="read")
def list_moves(request: Request, game_id: UUID, query: Json) -> Response:
    """Read the moves made so far, the oldest first."""
    game, limit = load_for(player_of(request), game_id), query["limit"]
    made = history.moves_after(game, int(query.get("cursor", -1)), limit + 1)
    cursor = str(made[limit - 1].seq) if len(made) > limit else None
    return pages.page(request, [past_move_json(it.seq, it.command) for it in made[:limit]], cursor)
