"""Taking a player out of their games, so that nobody waits for them. Their account is locked."""

from games.engine.moves import Move
from games.engine.table import HOST
from games.lobby import invitations
from games.lobby.hosts import Actor
from games.store import writing
from games.store.lists import unfinished_seats
from games.store.models import Invitation
from games.store.snapshots import Snapshot, lock
from players.models import Player


def leave_all_games(player: Player) -> None:
    for game, seat in _lock_games_awaiting(player):
        if game.is_organiser(player.id):
            Actor.at(game, player).make(game, Move("cancel"))
        elif seat is None:
            invitations.turn_down(game, player)
        elif game.table.seats[seat].playing:
            move = Move("leave" if game.table.status == "waiting" else "resign")
            writing.carry_out(game, move, seat, "player")


def remove_from_waiting_games(player: Player) -> None:
    """Free their seats at the tables that have yet to start, and stop those that they host."""
    for game, seat in _lock_games_awaiting(player):
        if game.table.status != "waiting":
            continue
        if game.is_organiser(player.id) or seat == game.table.host:
            writing.carry_out(game, Move("stop"), HOST, "system")
        elif seat is None:
            invitations.turn_down(game, player)
        else:
            writing.carry_out(game, Move("leave"), seat, "player")


def _lock_games_awaiting(player: Player) -> list[tuple[Snapshot, int | None]]:
    """Lock, in order against deadlock, each game that waits for the player to do something."""
    seated = unfinished_seats(player.id).values_list("game")
    invited = Invitation.objects.filter(player=player, state="pending", game__status="waiting")
    organised = player.organised.filter(status="waiting").values_list("pk")
    ids = sorted(seated.union(invited.values_list("game"), organised))
    games = [lock(game_id) for (game_id,) in ids]
    return [
        (game, game.seat_of(player))
        for game in games
        if not game.table.over and not (game.table.round and game.is_organiser(player.id))
    ]
