"""Blocking a player, and asking who is kept apart from whom."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, Q
from django.dispatch import Signal

from games.blocks.contacts import add_contact
from games.blocks.models import Block
from players.models import Player
from unoserver.database import announce
from unoserver.database.prepared import rows

MOST_BLOCKS = 5000

# Sent with `blocker` and `blocked`, under the locks of both.
player_blocked = Signal()

# Every spectator's read asks it.
_IS_BLOCKED = """
    SELECT EXISTS (
        SELECT FROM games_block
        WHERE owner_id = %(player)s AND player_id = ANY(%(others)s::uuid[])
            OR player_id = %(player)s AND owner_id = ANY(%(others)s::uuid[])
    )
"""


@transaction.atomic
def block(player: Player, other_id: UUID) -> None:
    """Block a player. Joining takes the account's lock too, so neither sits down meanwhile."""
    other = add_contact(Block, MOST_BLOCKS, player, other_id)
    player_blocked.send(Block, blocker=player, blocked=other)
    for either in (player, other):
        announce.recheck(either.id)


def unblock(player: Player, other_id: UUID) -> None:
    Block.objects.filter(owner=player, player=other_id).delete()


def kept_apart(player_id: UUID, others: Iterable[str]) -> bool:
    """Say whether there is a block between the player and any of the others."""
    blocked: bool = rows(_IS_BLOCKED, player=player_id, others=list(map(UUID, others)))[0][0]
    return blocked


def kept_apart_from(player: Player, other: Any) -> Exists:
    """Ask the same in a query, of `other`, such as an `OuterRef`."""
    return Exists(
        Block.objects.filter(Q(owner=player, player=other) | Q(owner=other, player=player))
    )
