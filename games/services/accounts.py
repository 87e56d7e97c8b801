"""Deleting an account. The history names only seats, so everyone else's stays whole."""

from django.db import transaction

from games.engine.moves import Move
from games.services import invitations, store
from players import services as accounts
from players.models import Player


@transaction.atomic
def delete_account(player: Player) -> None:
    accounts.lock(player)
    for game, seat in invitations.lock_games_awaiting(player):
        if seat is None:
            invitations.turn_down(game, player)
        elif game.table.seats[seat].playing:
            move = Move("leave" if game.table.status == "waiting" else "resign")
            store.carry_out(game, move, seat, "player")
    # From here on, whatever would add a row that names the player waits, and then finds them gone.
    Player.objects.select_for_update().get(pk=player.pk).delete()
