"""Whether a game can be played again, and the rematch that someone has already offered."""

from collections.abc import Callable
from typing import NamedTuple
from uuid import UUID

from games.engine.setup import Setup
from games.models import Block
from games.selectors.snapshots import Snapshot
from players.models import NOW, Player


class Plan(NamedTuple):
    setup: Setup
    invitees: list[Player]


def plan_for(old: Snapshot, player: Player) -> Plan | None:
    """Lay out a rematch with no seat for anyone who cannot come, unless too few could.

    Someone who has blocked the player still gets a seat, since a block is never announced.
    """
    table, blocked = old.table, Block.objects.filter(owner=player).values("player")
    others = Player.objects.filter(seats__game=old.game).exclude(pk=player.pk)
    # In the order of their ids, since inviting locks each.
    invitees = list(others.exclude(pk__in=blocked).exclude(banned_until__gt=NOW).order_by("pk"))
    bots = tuple(seat.bot for seat in table.seats if seat.bot)
    never_taken = sum(seat.state == "open" for seat in table.seats)
    seats = 1 + len(invitees) + len(bots) + never_taken
    if not table.rules.seats_suit(seats) or not (invitees or bots):
        return None
    return Plan(Setup(seats, bots, table.rules, table.start), invitees)


class Offers(NamedTuple):
    # The game's own rematch, and the one that the player opened because a block hid that.
    shared: Snapshot | None
    own: Snapshot | None

    def seen_by(self, player: Player) -> Snapshot | None:
        offer = self.own or self.shared
        return None if offer is None or offer.shuns(player) else offer


def offers_after(old: Snapshot, seat: int, read: Callable[[UUID], Snapshot]) -> Offers:
    def standing(game_id: UUID | None) -> Snapshot | None:
        game = read(game_id) if game_id else None
        return game if game and game.table.status != "cancelled" else None

    own = standing(old.game.seats.get(number=seat).own_rematch_id)
    return Offers(standing(old.game.rematch_id), own)
