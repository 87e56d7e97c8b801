"""What the lobby does when a table changes, a block is made or an account goes; and its export."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Annotated, Any, TypedDict

from django.db.models import QuerySet
from django.dispatch import receiver

from games.blocks.blocking import player_blocked
from games.engine.moves import Move
from games.lobby import departures, invitations, leaving, searches
from games.lobby.invites import FollowsJson, follows_json
from games.lobby.models import Departure, Search
from games.lobby.quick_match import SAME_SEARCH_FOR
from games.store.access import Viewer
from games.store.answers import adds_to_game
from games.store.models import Invitation
from games.store.signals import table_changed
from games.store.snapshots import Snapshot
from players import exporting
from players.accounts import account_closing
from players.models import Player, Token
from unoserver import pruning
from unoserver.database.batches import in_batches
from unoserver.reading import Json, one_of

DEPARTURES_LAST = timedelta(days=90)


@receiver(table_changed)
def follow_table(before: Snapshot, game: Snapshot, move: Move, **_: object) -> None:
    departures.follow(before, game, move)
    searches.follow(game, move)


@adds_to_game(FollowsJson)
def what_it_follows(game: Snapshot, viewer: Viewer) -> FollowsJson:
    return follows_json(game)


@receiver(player_blocked)
def keep_apart(blocker: Player, blocked: Player, **_: object) -> None:
    invitations.withhold(blocker, blocked)
    invitations.withhold(blocked, blocker)
    searches.part(blocker, blocked)


@receiver(account_closing)
def leave_games(player: Player, **_: object) -> None:
    leaving.leave_all_games(player)


class KeptInvitationJson(TypedDict):
    game: str
    player: Annotated[str, "The id of the player who was invited."]
    state: Annotated[str, one_of([*invitations.ARRIVED, "withdrawn", "removed"])]


class KeptSearchJson(TypedDict):
    game: str
    bots: bool


class LobbyExport(TypedDict):
    quick_matches: Annotated[list[KeptSearchJson], "Those that wait, or were dealt just now."]
    organised: Annotated[list[str], "The ids of the games that I host without a seat."]
    invitations_received: list[KeptInvitationJson]
    invitations_sent: list[KeptInvitationJson]
    invited_to: Annotated[list[str], "Games' ids."]


@exporting.part(LobbyExport)
def export(device: Token) -> Json:
    """Give the player's part. An invitation that a block withheld is not theirs to know of."""
    known = [*invitations.ARRIVED, "removed"]
    received = Invitation.objects.filter(player=device.player, state__in=known)
    organised = in_batches(device.player.organised.only("id"), ["id"], size=200)
    sought = device.player.searches.order_by("game")
    return {
        "quick_matches": [{"game": str(it.game_id), "bots": it.takes_bots} for it in sought],
        "organised": (str(it.id) for it in organised),
        "invitations_received": _invitations(received),
        "invitations_sent": _invitations(Invitation.objects.filter(sender=device.player)),
        "invited_to": (it["game"] for it in _invitations(received)),
    }


def _invitations(found: QuerySet[Invitation]) -> Iterator[KeptInvitationJson]:
    return (
        {"game": str(it.game_id), "player": str(it.player_id), "state": it.state_at_the_table}
        for it in in_batches(found, ["game_id", "player_id"], size=1000)
    )


@pruning.old_rows
def old_departures_and_searches(now: datetime) -> list[QuerySet[Any]]:
    return [
        Departure.objects.filter(at__lt=now - DEPARTURES_LAST),
        Search.objects.filter(dealt_at__lt=now - SAME_SEARCH_FOR),
    ]
