"""Reporting a player to the moderators."""

from uuid import UUID

from django.db import transaction
from django.db.models import Exists, Q

from games.engine.errors import Invalid
from games.models import Game, Invitation, Report, Seat
from games.services.contacts import lock_both
from players.models import Player


@transaction.atomic(savepoint=False)
def report(
    reporter: Player, player: UUID, reason: str, game: UUID | None = None, text: str = ""
) -> Report:
    """Put a report in the queue, unless the very same one is waiting there."""
    if player == reporter.id:
        raise Invalid("player", "That is you.")
    if (reported := lock_both(reporter, player)) is None:
        raise Invalid("player", "There is no such player.")
    if game and not _knows_of(reporter, game):
        raise Invalid("game", "There is no such game, or it is private.")
    return Report.objects.get_or_create(
        reporter=reporter,
        player=reported,
        username=reported.username,
        game=Game(pk=game) if game else None,
        reason=reason,
        text=text,
        closed_at=None,
    )[0]


def _knows_of(player: Player, game_id: UUID) -> bool:
    """Say whether the player could ever see the game, since people block first and report later."""
    mine = {"game": game_id, "player": player}
    seated, invited = Seat.objects.filter(**mine), Invitation.objects.filter(**mine)
    known = Q(visibility="public") | Exists(seated) | Exists(invited)
    return Game.objects.filter(known, pk=game_id).exists()
