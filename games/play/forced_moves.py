"""A player's choice of which moves the server makes for them."""

from uuid import UUID

from games.engine.moves import Command, Move
from games.engine.permission import check_command
from games.engine.words import ForcedMoveMode
from games.play.moves import make_move
from games.store.access import require_seat
from games.store.snapshots import Snapshot, load
from players import limits
from players.models import Player

# Each is an event that everyone at the table hears, and that the game keeps for good.
MODE_CHANGES = limits.Rate("changes of forced moves in this game", 20, 3600)


def set_mode(player: Player, game_id: UUID, mode: ForcedMoveMode) -> Snapshot:
    """Set the player's mode. If it is theirs already, nothing is written or counted."""
    seen, move = load(game_id), Move("set_forced_moves", mode=mode)
    seat = require_seat(player, seen)
    check_command(seen.table, Command(move, seat, "player", seen.now))
    if seen.table.seats[seat].forced_moves == mode:
        return seen
    # In the transaction, so that only a change that is made counts.
    limits.count(MODE_CHANGES, f"{player.id} {game_id}")
    return make_move(player, game_id, move, seen=seen).after
