"""Reading one game, and telling cheaply that it has not changed."""

from typing import Any
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import etags, shapes
from games.api.game_answer import GameJson
from games.api.operations import game_operation
from games.api.viewers import load_as_seen
from games.selectors.snapshots import Revision, revision_for_token
from players.authentication import secret_of


class _NotModified(Exception):
    def __init__(self, etag: str) -> None:
        self.etag = etag


def _stop_if_known(request: Request, etag: str) -> None:
    if known := etags.as_known(request, etag):
        raise _NotModified(known)


class GameView(APIView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Try the shortcut, whose one statement checks the token too. It can only answer 304."""
        if request.method == "GET" and "HTTP_IF_NONE_MATCH" in request.META:
            game_id = kwargs["game_id"]
            if revision := revision_for_token(secret_of(request), game_id):
                _stop_if_known(request, shapes.etag(game_id, revision))
        super().initial(request, *args, **kwargs)

    def handle_exception(self, error: Exception) -> Response:
        if isinstance(error, _NotModified):
            return Response(status=304, headers={"ETag": error.etag})
        return super().handle_exception(error)

    @game_operation(
        "getGame",
        "Read a game",
        tag="games",
        parameters=etags.HEADERS,
        answers={200: GameJson, 304: etags.NOT_MODIFIED},
        scope="read",
        lane="play",
    )
    def get(self, request: Request, game_id: UUID) -> Response:
        snapshot, viewer = load_as_seen(request, game_id)
        etag = shapes.etag(game_id, Revision(snapshot.head.seq, viewer, snapshot.people))
        _stop_if_known(request, etag)
        return Response(shapes.game_json(snapshot, viewer), headers={"ETag": etag})
