"""A player's own list of friends, who are neither asked nor told."""

from uuid import UUID

from django.db import transaction

from games.blocks.contacts import add_contact
from games.blocks.models import Block
from games.social.models import Friend
from players.models import Player
from unoserver.refusals import NotAllowed

MOST_FRIENDS = 1000


@transaction.atomic
def befriend(player: Player, other_id: UUID) -> None:
    add_contact(Friend, MOST_FRIENDS, player, other_id)
    if Block.objects.filter(owner=player, player=other_id).exists():
        raise NotAllowed("You have blocked them. Unblock them first.")


def unfriend(player: Player, other_id: UUID) -> None:
    Friend.objects.filter(owner=player, player=other_id).delete()
