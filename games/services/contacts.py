"""Blocking players, and listing them as friends."""

from uuid import UUID

from django.db import transaction

from games.engine.errors import Invalid, NotAllowed
from games.errors import NotFound
from games.models import Block, Friend, Invitation
from games.services import departures
from players import services as accounts
from players.errors import LimitReached
from players.models import Player
from unoserver.database import announce

MOST_BLOCKS = 5000
MOST_FRIENDS = 1000


def lock_both(player: Player, other_id: UUID) -> Player | None:
    """Lock two accounts, in order against deadlock, and give the other if there is one."""
    both = Player.objects.filter(pk__in=[player.pk, other_id]).order_by("pk")
    locked = {it.pk: it for it in both.select_for_update(no_key=True)}
    accounts.lock(player)
    return locked.get(other_id)


@transaction.atomic
def block(player: Player, other_id: UUID) -> None:
    """Block a player, and withhold the invitations to each other's tables.

    Joining takes the account's lock too, so neither can sit down by the other meanwhile.
    """
    other = _add(Block, MOST_BLOCKS, player, other_id)
    Friend.objects.filter(owner=player, player=other).delete()
    for invitee, seated in ((player, other), (other, player)):
        pending = Invitation.objects.filter(player=invitee, state="pending")
        tables = seated.seats.filter(game__status="waiting").values("game")
        for game_id in pending.filter(game__in=tables).values_list("game", flat=True):
            pending.filter(game=game_id).update(state="withheld")
            departures.note(game_id, [invitee.id])
        invitee.notices.filter(type="invited", read=False, game__in=tables).delete()
        announce.recheck(invitee.id)


def unblock(player: Player, other_id: UUID) -> None:
    Block.objects.filter(owner=player, player=other_id).delete()


@transaction.atomic
def befriend(player: Player, other_id: UUID) -> None:
    _add(Friend, MOST_FRIENDS, player, other_id)
    if Block.objects.filter(owner=player, player=other_id).exists():
        raise NotAllowed("You have blocked them. Unblock them first.")


def unfriend(player: Player, other_id: UUID) -> None:
    Friend.objects.filter(owner=player, player=other_id).delete()


def _add(kind: type[Block] | type[Friend], most: int, owner: Player, other_id: UUID) -> Player:
    if other_id == owner.id:
        raise Invalid("player_id", "That is you.")
    if (other := lock_both(owner, other_id)) is None:
        raise NotFound("There is no such player.")
    _, is_new = kind.objects.get_or_create(owner=owner, player=other)
    if is_new and kind.objects.filter(owner=owner).count() > most:
        raise LimitReached(f"That list is full, with {most} players.")
    return other
