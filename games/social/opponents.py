"""Whom a player has played. Practice games do not count."""

from datetime import datetime

from django.db.models import Max, Q, QuerySet

from games.blocks.models import Block
from games.results.models import HeadToHead
from games.store.lists import Few
from players.models import Player

RECENT_GAMES = 1000


def recent_opponents(player: Player, as_of: datetime) -> QuerySet[Player]:
    """Find the others in the player's latest games, each with `last_played`.

    Those whom the player has blocked are left out. Those who have blocked the player are not,
    since that would tell.
    """
    mine = player.seats.filter(ended_as="finished", ended_at__lte=as_of)
    latest = Few(mine.order_by("-ended_at").values("game")[:RECENT_GAMES])
    blocked = Block.objects.filter(owner=player).values("player")
    others = Player.objects.filter(seats__game__in=latest, seats__result__gt="")
    others = others.exclude(Q(pk=player.pk) | Q(pk__in=blocked))
    return others.annotate(last_played=Max("seats__ended_at"))


def have_played(player: Player) -> QuerySet[HeadToHead]:
    """Find a row for each `player` with whom this one has finished a game."""
    return HeadToHead.objects.filter(owner=player)
