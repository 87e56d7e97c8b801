"""Whom a player has played, and how those games went. Practice games do not count."""

from collections.abc import Collection
from datetime import datetime
from typing import Annotated, TypedDict
from uuid import UUID

from django.db.models import Count, F, Max, Q, QuerySet

from games.blocks.models import Block
from games.store.models import Seat
from players.models import Player

RECENT_GAMES = 1000


class BetweenJson(TypedDict):
    """The finished games that we both sat in, apart from practice."""

    played: int
    won: Annotated[int, "I won, and they did not."]
    lost: Annotated[int, "They won, and I did not."]
    undecided: Annotated[int, "We both won, or neither did."]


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


def records_between(player: Player, others: Collection[UUID]) -> dict[UUID, BetweenJson]:
    theirs = Seat.objects.filter(player__in=others, game__seats__player=player)
    both = theirs.annotate(mine=F("game__seats__result")).filter(~Q(result=""))
    counted = both.values_list("player").annotate(
        played=Count("game"),
        won=Count("game", filter=Q(mine="won") & ~Q(result="won")),
        lost=Count("game", filter=Q(result="won") & ~Q(mine="won")),
    )
    found = {pk: counts for pk, *counts in counted}
    return {pk: _between(*found.get(pk, (0, 0, 0))) for pk in others}


def _between(played: int, won: int, lost: int) -> BetweenJson:
    return {"played": played, "won": won, "lost": lost, "undecided": played - won - lost}
