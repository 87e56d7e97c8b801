"""Whom a player has played. Practice games do not count."""

from datetime import datetime
from typing import Any

from django.db.models import Max, Q, QuerySet

from games.blocks.models import Block
from games.results.models import HeadToHead
from games.store.lists import Few
from games.store.models import Seat
from players.models import Player

RECENT_GAMES = 1000


def recent_opponents(player: Player, as_of: datetime) -> QuerySet[Any]:
    """Find the `player_id` and `last_played` of each of the others in the player's latest games.

    Those whom the player has blocked are left out. Those who have blocked the player are not,
    since that would tell.
    """
    mine = player.seats.filter(ended_as="finished", ended_at__lte=as_of)
    latest = Few(mine.order_by("-ended_at").values("game")[:RECENT_GAMES])
    blocked = Block.objects.filter(owner=player).values("player")
    others = Seat.objects.filter(game__in=latest, result__gt="")
    others = others.exclude(Q(player=player) | Q(player__in=blocked))
    dated = others.values("player_id").annotate(last_played=Max("ended_at"))
    return dated.values_list("player_id", "last_played", named=True)


def have_played(player: Player) -> QuerySet[HeadToHead]:
    """Find a row for each `player` with whom this one has finished a game."""
    return HeadToHead.objects.filter(owner=player)
