"""Acting at a waiting table, from a seat or as a host who has none."""

from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from games.engine.moves import Command, Move
from games.engine.permission import check_command
from games.engine.table import HOST
from games.engine.words import Maker
from games.store import writing
from games.store.access import require_seat
from games.store.snapshots import Snapshot, lock
from players.models import Player


class Actor(NamedTuple):
    """Someone at a table, with the seat and the maker under which their moves are recorded."""

    player: Player
    seat: int
    by: Maker
    is_host: bool

    @classmethod
    def at(cls, game: Snapshot, player: Player) -> "Actor":
        if game.is_organiser(player.id):
            return cls(player, HOST, "system", is_host=True)
        seat = require_seat(player, game)
        return cls(player, seat, "player", is_host=seat == game.table.host)

    def check(self, game: Snapshot, move: Move) -> None:
        check_command(game.table, Command(move, self.seat, self.by, game.now))

    def make(self, locked: Snapshot, move: Move) -> Snapshot:
        return writing.carry_out(locked, move, self.seat, self.by).after


@transaction.atomic(savepoint=False)
def make_hosts_move(player: Player, game_id: UUID, move: Move) -> Snapshot:
    game = lock(game_id)
    return Actor.at(game, player).make(game, move)
