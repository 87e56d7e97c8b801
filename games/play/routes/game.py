"""Reading one game, and telling cheaply that it has not changed."""

import hashlib
from uuid import UUID

from rest_framework.response import Response

from games.store.access import Revision, load_for, revision_for_token, viewer_of
from games.store.answers import GameJson, game_json
from players.authentication import BearerToken, device_of, player_of, secret_of
from players.models import Token
from unoserver.rest import etags
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route


def _etag(game_id: UUID, seen: Revision) -> str:
    """Tag a Game by its `seq` and its players' names. It changes only with those public facts."""
    facts = repr((str(game_id), seen.seq, seen.viewer, dict(seen.people), seen.organiser))
    return f'"{hashlib.sha256(facts.encode()).hexdigest()[:32]}"'


class _UnlessUnchanged(BearerToken):
    """Tries a shortcut first, whose one statement checks the token too. It can only answer 304."""

    def find(self, request: Request, for_change: bool) -> Token | None:
        if "HTTP_IF_NONE_MATCH" in request.META:
            game_id = request.path_parts["game_id"]
            if revision := revision_for_token(secret_of(request), game_id):
                etags.stop_if_known(request, _etag(game_id, revision))
        return super().find(request, for_change)


@Route(
    "GET games/<id:game_id>",
    "games",
    {200: GameJson, 304: etags.NOT_MODIFIED},
    headers=etags.HEADERS,
    authentication=_UnlessUnchanged,
    scope="read",
    lane="play",
)
def get_game(request: Request, game_id: UUID) -> Response:
    """Read a game."""
    game = load_for(player_of(request), game_id)
    viewer = viewer_of(device_of(request), game)
    etag = _etag(game_id, Revision(game.head.seq, viewer.seat, game.people, game.organiser))
    etags.stop_if_known(request, etag)
    return Response(game_json(game, viewer), headers={"ETag": etag})
