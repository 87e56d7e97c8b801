"""The home screen in one answer."""

import hashlib
from typing import Annotated, TypedDict

import orjson
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import etags, paging, shapes
from games.api.game_answer import InviteJson
from games.api.game_rows import GameRowJson, row_json
from games.models.horizon import horizon
from games.notifications import inbox
from games.selectors import lists
from games.services.lobby import MOST_OPEN_GAMES
from players.authentication import player_of
from unoserver.rest.schema import operation

_MOST_INVITATIONS = 100
_MOST_UNREAD = 1000


class OverviewJson(TypedDict):
    games: Annotated[
        list[GameRowJson],
        "My unfinished games: my turns by deadline, tables that I must deal, then running and "
        "waiting games, the newest of each first.",
    ]
    invitations: Annotated[list[InviteJson], f"The newest {_MOST_INVITATIONS}."]
    unread: Annotated[int, f"Notices in my inbox, counted up to {_MOST_UNREAD}."]
    cursor: Annotated[str, "For `listChanges` or `streamChanges`, to hear of all that follows."]


class OverviewView(APIView):
    @operation(
        "getOverview",
        "Read my home screen",
        tag="inbox",
        parameters=etags.HEADERS,
        answers={200: OverviewJson, 304: etags.NOT_MODIFIED},
        scope="read",
    )
    def get(self, request: Request) -> Response:
        """After a 304, the cursor that came with the tag is still good."""
        # First, so that a change made while the rest is read comes again in the feed.
        cursor, player = paging.horizon_cursor(horizon()), player_of(request)
        games = lists.unfinished_games(player, MOST_OPEN_GAMES)
        invited = lists.invited_to(player, _MOST_INVITATIONS)
        inbox.settle(player, games + invited)
        rows = [row_json(game, game.seat_of(player)) for game in games]
        rows.sort(key=lambda it: (not it["my_turn"], not it["my_deal"], it["status"] != "active"))
        shown = {
            # A seat may have been lost between the two reads.
            "games": [row for row in rows if row["my_seat"] is not None],
            "invitations": [shapes.invite_json(game) for game in invited],
            "unread": player.notices.filter(read=False)[:_MOST_UNREAD].count(),
        }
        # Weak, since it leaves out the cursor, which moves with anyone's game.
        tag = f'"{hashlib.sha256(orjson.dumps(shown)).hexdigest()[:32]}"'
        headers = {"ETag": f"W/{tag}"}
        if etags.as_known(request, tag):
            return Response(status=304, headers=headers)
        return Response({**shown, "cursor": cursor}, headers=headers)
