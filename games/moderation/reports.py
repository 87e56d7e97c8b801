"""Reporting a player to the moderators."""

from contextlib import suppress
from typing import Annotated, TypedDict
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, Q, QuerySet

from games.moderation.models import REASONS, Report
from games.store.access import load_for
from games.store.models import Game, Invitation
from players import accounts
from players.models import Player
from unoserver.reading import Time, one_of
from unoserver.refusals import Invalid, NotFound
from unoserver.rest.times import time_json


@transaction.atomic(savepoint=False)
def report(
    reporter: Player, player: UUID, reason: str, game: UUID | None = None, text: str = ""
) -> Report:
    """Put a report in the queue, unless the very same one is waiting there."""
    if player == reporter.id:
        raise Invalid("player", "That is you.")
    if (reported := accounts.lock_both(reporter, player)) is None:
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


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(closed_at=None)


def _knows_of(player: Player, game_id: UUID) -> bool:
    """Say whether the player could ever see the game, since people block first and report later."""
    with suppress(NotFound):
        load_for(player, game_id)
        return True
    invited = Invitation.objects.filter(game=game_id, player=player)
    return Game.objects.filter(Q(visibility="public") | Exists(invited), pk=game_id).exists()


class ReportJson(TypedDict):
    id: str
    player: Annotated[str, "The id of the player who was reported, or empty if they have left."]
    game: str | None
    reason: Annotated[str, one_of(REASONS)]
    text: str
    created_at: Time


def report_json(made: Report) -> ReportJson:
    return {
        "id": str(made.id),
        "player": str(made.player_id or ""),
        "game": str(made.game_id) if made.game_id else None,
        "reason": made.reason,
        "text": made.text,
        "created_at": time_json(made.created_at),
    }
