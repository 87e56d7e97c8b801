"""Playing a game again."""

from contextlib import suppress
from uuid import UUID

from django.db import transaction

from games.engine.errors import NotAllowed, NotEnoughPlayers
from games.engine.table import HOST
from games.errors import GameNotOver
from games.models import Game
from games.selectors.rematches import offers_after, plan_for
from games.selectors.snapshots import Snapshot
from games.services import invitations, lobby, store
from players import services as accounts
from players.errors import LimitReached
from players.models import Player


def check_over(old: Snapshot) -> None:
    if not old.table.over:
        raise GameNotOver("A rematch has to wait until this game is over.")


@transaction.atomic(savepoint=False)
def rematch(player: Player, game_id: UUID) -> Snapshot:
    """Host a rematch and invite the others, or join the one that another of them hosts.

    Someone whom a block keeps from that table gets one of their own, as if they had asked first.
    """
    accounts.lock(player)
    old, seat = store.lock_seat(player, game_id)
    check_over(old)
    offers = offers_after(old, seat, store.lock)
    if new := offers.seen_by(player):
        return lobby.join_game(player, new.game.id, new.game.invite_code, None)
    if (plan := plan_for(old, player)) is None:
        raise NotEnoughPlayers("Too few of this game's players could come to a rematch.")

    # Only a public game is rated.
    rated = old.game.rated
    new = lobby.create_game(player, plan.setup, "public" if rated else "private", reserved=rated)
    if offers.shared:
        old.game.seats.filter(number=seat).update(own_rematch_id=new.game.id)
    else:
        Game.objects.filter(pk=game_id).update(rematch_id=new.game.id)
    for invitee in plan.invitees:
        # Whoever takes no invitation can still join by asking for the rematch.
        with suppress(NotAllowed, LimitReached):
            new = invitations.send(new, HOST, player, invitee)
    return new
