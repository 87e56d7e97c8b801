"""What the lobby does when a table changes, a block is made or an account goes; and its export."""

from datetime import datetime, timedelta
from typing import Annotated, Any, TypedDict

from django.db.models import QuerySet
from django.dispatch import receiver

from games.blocks.blocking import player_blocked
from games.engine.moves import Move
from games.lobby import departures, invitations, leaving
from games.lobby.models import Departure
from games.store.models import Invitation
from games.store.signals import table_changed
from games.store.snapshots import Snapshot
from players import exporting
from players.accounts import account_closing
from players.models import Player, Token
from unoserver import pruning
from unoserver.reading import one_of

DEPARTURES_LAST = timedelta(days=90)


@receiver(table_changed)
def note_departures(before: Snapshot, game: Snapshot, move: Move, **_: object) -> None:
    departures.follow(before, game, move)


@receiver(player_blocked)
def withhold_invitations(blocker: Player, blocked: Player, **_: object) -> None:
    invitations.withhold(blocker, blocked)
    invitations.withhold(blocked, blocker)


@receiver(account_closing)
def leave_games(player: Player, **_: object) -> None:
    leaving.leave_all_games(player)


class KeptInvitationJson(TypedDict):
    game: str
    player: Annotated[str, "The id of the player who was invited."]
    state: Annotated[str, one_of([*invitations.ARRIVED, "withdrawn", "removed"])]


class InvitationsExport(TypedDict):
    invitations_received: list[KeptInvitationJson]
    invitations_sent: list[KeptInvitationJson]
    invited_to: Annotated[list[str], "Games' ids."]


@exporting.part(InvitationsExport)
def export(device: Token) -> InvitationsExport:
    """Give the player's invitations. One that a block withheld is not theirs to know of."""
    known = [*invitations.ARRIVED, "removed"]
    received = _invitations(Invitation.objects.filter(player=device.player, state__in=known))
    return {
        "invitations_received": received,
        "invitations_sent": _invitations(Invitation.objects.filter(sender=device.player)),
        "invited_to": [it["game"] for it in received],
    }


def _invitations(found: QuerySet[Invitation]) -> list[KeptInvitationJson]:
    return [
        {"game": str(it.game_id), "player": str(it.player_id), "state": it.state_at_the_table}
        for it in found.order_by("game", "player")
    ]


@pruning.old_rows
def old_departures(now: datetime) -> list[QuerySet[Any]]:
    return [Departure.objects.filter(at__lt=now - DEPARTURES_LAST)]
