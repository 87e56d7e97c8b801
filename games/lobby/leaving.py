"""Taking a player out of their games, so that nobody waits for them. Their account is locked."""

from uuid import UUID

from games.engine.moves import Move
from games.engine.table import HOST
from games.lobby import invitations
from games.lobby.hosts import Actor
from games.store import errands, writing
from games.store.lists import unfinished_of, unfinished_seats
from games.store.models import Errand, Invitation
from games.store.snapshots import Snapshot
from players.models import Player

LEAVE, UNSEAT = errands.Kind("leave"), errands.Kind("unseat")


def leave_all_games(player: Player) -> None:
    seated = unfinished_seats(player.id).values_list("game", flat=True)
    LEAVE.add(player, {*seated, *_tables_awaiting(player)})


def remove_from_waiting_games(player: Player) -> None:
    """Free their seats at the tables that have yet to start, and stop those that they host."""
    UNSEAT.add(player, _tables_awaiting(player))
    errands.run_first_of(player)


def _tables_awaiting(player: Player) -> set[UUID]:
    seated = unfinished_of(player.id).filter(status="waiting").values_list("pk")
    invited = Invitation.objects.filter(player=player, state="pending", game__status="waiting")
    organised = player.organised.filter(status="waiting").values_list("pk")
    return {game_id for (game_id,) in seated.union(invited.values_list("game"), organised)}


@LEAVE
def _leave(game: Snapshot, errand: Errand) -> None:
    player, is_waiting = errand.player, game.table.status == "waiting"
    if game.is_organiser(player.id):
        if is_waiting:
            Actor.at(game, player).make(game, Move("cancel"))
    elif (seat := game.seat_of(player)) is None:
        invitations.turn_down(game, player)
    elif game.table.seats[seat].playing:
        writing.carry_out(game, Move("leave" if is_waiting else "resign"), seat, "player")


@UNSEAT
def _unseat(game: Snapshot, errand: Errand) -> None:
    player, seat = errand.player, game.seat_of(errand.player)
    if game.table.status != "waiting":
        return
    if game.is_organiser(player.id) or seat == game.table.host:
        writing.carry_out(game, Move("stop"), HOST, "system")
    elif seat is None:
        invitations.turn_down(game, player)
    else:
        writing.carry_out(game, Move("leave"), seat, "player")
