"""The home screen in one answer."""

import hashlib
from typing import Annotated, TypedDict

import orjson
from rest_framework.response import Response

from games.home.cursors import horizon_cursor
from games.home.horizon import horizon
from games.home.past_games import PastGames
from games.lobby.invites import InviteJson, invites_json
from games.notifications import inbox
from games.play import vacations
from games.store import lists
from games.store.short_rows import GameRowJson, row_json
from games.store.snapshots import load_many
from players.authentication import player_of
from unoserver.database import clock
from unoserver.reading import Time
from unoserver.rest import etags
from unoserver.rest.requests import Request
from unoserver.rest.routes import Route
from unoserver.rest.times import time_json

_MOST_INVITATIONS = 100
_MOST_UNREAD = 1000
_MOST_RECENT = 10


class RecentRowJson(GameRowJson):
    unread: Annotated[bool, "I have not read the notice of its end."]


class OverviewJson(TypedDict):
    games: Annotated[
        list[GameRowJson],
        "My unfinished games: my turns by `act_by`, tables that I must deal, then running and "
        "waiting games, the newest of each first. Those that I host with no seat are included.",
    ]
    recent: Annotated[list[RecentRowJson], f"My last {_MOST_RECENT} to finish, the latest first."]
    vacation_until: Annotated[Time | None, "Null when not on vacation."]
    invitations: Annotated[list[InviteJson], f"The newest {_MOST_INVITATIONS}."]
    unread: Annotated[int, f"Notices in my inbox, counted up to {_MOST_UNREAD}."]
    cursor: Annotated[str, "For `listChanges` or `streamChanges`, to hear of all that follows."]


@Route(
    "GET me/overview",
    "inbox",
    {200: OverviewJson, 304: etags.NOT_MODIFIED},
    headers=etags.HEADERS,
    scope="read",
)
def get_overview(request: Request) -> Response:
    """Read my home screen.

    After a 304, the cursor that came with the tag is still good.
    """
    # First, so that a change made while the rest is read comes again in the feed.
    cursor, player = horizon_cursor(horizon()), player_of(request)
    games = lists.unfinished_games(player)
    newest = lists.open_invitations(player).order_by("-created_at").values_list("pk", flat=True)
    invited = load_many(list(newest[:_MOST_INVITATIONS]))
    inbox.settle(player, games + invited)
    # A seat may have been lost between the two reads.
    mine = (it for it in games if it.seat_of(player) is not None or it.is_organiser(player.id))
    rows = [row_json(game, player) for game in mine]
    rows.sort(key=lambda it: (not it["my_turn"], not it["my_deal"], it["status"] != "active"))
    finished = PastGames(player, ["finished"]).latest(_MOST_RECENT)
    unread = list(inbox.unread_of(player).values_list("game", "type")[:_MOST_UNREAD])
    shown = {
        "games": rows,
        "recent": [
            {**row_json(game, player), "unread": (game.id, "game_over") in unread}
            for game in load_many([place.game_id for place in finished])
        ],
        "vacation_until": time_json(vacations.ends_at(player, clock.now())),
        "invitations": invites_json(player, invited),
        "unread": len(unread),
    }
    # Weak, since it leaves out the cursor, which moves with anyone's game.
    etag = f'W/"{hashlib.sha256(orjson.dumps(shown)).hexdigest()[:32]}"'
    etags.stop_if_known(request, etag)
    return Response({**shown, "cursor": cursor}, headers={"ETag": etag})
