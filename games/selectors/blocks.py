"""Who is kept apart from whom. A block works both ways, whoever made it."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from games.models import Block, Seat, sql
from players.models import Player
from unoserver.database.prepared import rows


def kept_apart(player_id: UUID, others: Iterable[str]) -> bool:
    """Say whether there is a block between the player and any of the others."""
    blocked: bool = rows(sql.IS_BLOCKED, player=player_id, others=list(map(UUID, others)))[0][0]
    return blocked


def hidden_from(player: Player) -> Q:
    """Match the games that a block hides from the player. It is `Snapshot.viewer` for lists."""
    seats = Seat.objects.filter(game=OuterRef("pk"))
    between = Q(owner=player, player=OuterRef("player")) | Q(
        owner=OuterRef("player"), player=player
    )
    shunned = seats.filter(Exists(Block.objects.filter(between)))
    return Q(Exists(shunned), ~Exists(seats.filter(player=player)))
