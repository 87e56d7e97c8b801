"""A seated person's move."""

from uuid import UUID

from django.db import transaction

from games.engine.moves import Move
from games.errors import StaleState
from games.services import store
from games.services.idempotency import Key
from players.models import Player


@transaction.atomic(savepoint=False)
def make_move(
    player: Player,
    game_id: UUID,
    move: Move,
    expected_seq: int | None = None,
    expected_turn_id: int | None = None,
    key: Key | None = None,
) -> store.Change:
    before, seat = store.lock_seat(player, game_id)
    seq, turn_id = before.head.seq, before.table.turn_id
    if expected_seq not in (None, seq) or expected_turn_id not in (None, turn_id):
        raise StaleState(seq)
    return store.carry_out(before, move, seat, "player", key)
