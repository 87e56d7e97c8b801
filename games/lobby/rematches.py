"""Playing a game again: whether that can be done, and the rematch that someone has offered."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from games.blocks.models import Block
from games.engine.errors import NotEnoughPlayers
from games.engine.rules import read_new_rules
from games.engine.setup import Setup
from games.lobby import invitations, tables
from games.lobby.hosts import Actor
from games.store import writing
from games.store.access import is_kept_out
from games.store.errors import GameNotOver
from games.store.models import Game, Seat
from games.store.snapshots import Snapshot, lock
from games.store.writing import Details
from players import accounts
from players.errors import LimitReached
from players.models import Player
from unoserver.database.clock import Now
from unoserver.refusals import NotAllowed


class Plan(NamedTuple):
    setup: Setup
    invitees: list[Player]


def plan_for(old: Snapshot, player: Player) -> Plan | None:
    """Lay out a rematch with no seat for anyone who cannot come, unless too few could.

    Someone who has blocked the player still gets a seat, since a block is never announced.
    """
    table, blocked = old.table, Block.objects.filter(owner=player).values("player")
    others = Player.objects.filter(seats__game=old.id).exclude(pk=player.pk)
    # In the order of their ids, since inviting locks each.
    invitees = list(others.exclude(pk__in=blocked).exclude(banned_until__gt=Now()).order_by("pk"))
    bots = tuple(seat.bot for seat in table.seats if seat.bot)
    never_taken = sum(seat.state == "open" for seat in table.seats)
    seats = 1 + len(invitees) + len(bots) + never_taken
    if not table.rules.seats_suit(seats) or not (invitees or bots):
        return None
    # A tournament's table never waits, so it has no expiry to hand on.
    expiry = table.rules.expiry_seconds or read_new_rules({}).expiry_seconds
    rules = replace(table.rules, expiry_seconds=expiry)
    return Plan(Setup(seats, bots, rules, table.start), invitees)


class Offers(NamedTuple):
    # The game's own rematch, and the one that the player opened because a block hid that.
    shared: Snapshot | None
    own: Snapshot | None

    def seen_by(self, player: Player) -> Snapshot | None:
        offer = self.own or self.shared
        return None if offer is None or is_kept_out(player, offer) else offer


def offers_after(old: Snapshot, seat: int, read: Callable[[UUID], Snapshot]) -> Offers:
    def standing(game_id: UUID | None) -> Snapshot | None:
        game = read(game_id) if game_id else None
        return game if game and game.table.status != "cancelled" else None

    own = standing(Seat.objects.get(game=old.id, number=seat).own_rematch_id)
    return Offers(standing(old.rematch_id), own)


def check_over(old: Snapshot) -> None:
    if not old.table.over:
        raise GameNotOver("A rematch has to wait until this game is over.")


@transaction.atomic(savepoint=False)
def rematch(player: Player, game_id: UUID, promise: str | None) -> Snapshot:
    """Host a rematch and invite the others, or join the one that another of them hosts.

    Someone whom a block keeps from that table gets one of their own, as if they had asked first.
    """
    accounts.lock(player)
    old, seat = writing.lock_seat(player, game_id)
    check_over(old)
    offers = offers_after(old, seat, lock)
    if new := offers.seen_by(player):
        return tables.join_game(player, new.id, new.invite_code, None, promise)
    if (plan := plan_for(old, player)) is None:
        raise NotEnoughPlayers("Too few of this game's players could come to a rematch.")

    # That of a rated public game can be watched too, but its seats are not for strangers.
    is_public = old.rated and old.visibility == "public"
    details = Details(
        visibility="public" if is_public else "private",
        wants_rating=old.wants_rating,
        # A table with no host is named after what made it, which a rematch is no part of.
        name="" if old.table.hosted_by == "nobody" else old.name,
        reserved=is_public,
        marks={"rematch_of": str(old.id)},
    )
    new = tables.create_game(player, plan.setup, details, promise=promise)
    if offers.shared:
        Seat.objects.filter(game=game_id, number=seat).update(own_rematch_id=new.id)
    else:
        Game.objects.filter(pk=game_id).update(rematch_id=new.id)
    for invitee in plan.invitees:
        # Whoever takes no invitation can still join by asking for the rematch.
        with suppress(NotAllowed, LimitReached):
            new = invitations.send(new, Actor.at(new, player), invitee)
    return new
