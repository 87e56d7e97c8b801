"""Whom a player has played, and how those games went. Practice games do not count."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, F, Max, Q, QuerySet

from games.models import Block, Seat
from players.models import Player

RECENT_GAMES = 1000


class Between(NamedTuple):
    """One player's record against another."""

    played: int = 0
    won: int = 0
    lost: int = 0
    undecided: int = 0


def _finished_seats(player: Player) -> QuerySet[Seat]:
    return player.seats.exclude(result="")


def recent_opponents(player: Player, as_of: datetime) -> QuerySet[Player]:
    """Find the others in the player's latest games, each with `last_played`.

    Those whom the player has blocked are left out. Those who have blocked the player are not,
    since that would tell.
    """
    mine = _finished_seats(player).filter(game__updated_at__lte=as_of)
    latest = mine.order_by("-game__updated_at").values("game")[:RECENT_GAMES]
    blocked = Block.objects.filter(owner=player).values("player")
    others = Player.objects.filter(seats__game__in=latest).exclude(pk=player.pk)
    return others.exclude(pk__in=blocked).annotate(last_played=Max("seats__game__updated_at"))


def have_played(player: Player) -> QuerySet[Seat]:
    """Find every seat in the player's finished games."""
    return Seat.objects.filter(game__in=_finished_seats(player).values("game"))


def records_between(player: Player, others: Collection[UUID]) -> dict[UUID, Between]:
    theirs = Seat.objects.filter(player__in=others, game__seats__player=player)
    both = theirs.annotate(mine=F("game__seats__result")).filter(~Q(result=""))
    counted = both.values_list("player").annotate(
        played=Count("game"),
        won=Count("game", filter=Q(mine="won") & ~Q(result="won")),
        lost=Count("game", filter=Q(result="won") & ~Q(mine="won")),
    )
    found = {
        pk: Between(played, won, lost, played - won - lost) for pk, played, won, lost in counted
    }
    return {pk: found.get(pk, Between()) for pk in others}
