"""A seated person's move."""

from uuid import UUID

from django.db import OperationalError, connection, transaction
from psycopg.errors import LockNotAvailable

from games.engine.errors import CatchTooEarly
from games.engine.moves import Move
from games.play import outages, vacations
from games.play.models import Stall
from games.store import history, idempotency, writing
from games.store.access import require_seat
from games.store.errors import StaleState
from games.store.idempotency import PlayerKey
from games.store.snapshots import Snapshot, load, lock
from players import accounts
from players.models import Player
from unoserver.database.clock import from_ms

_COME_BACK = Move("come_back")


def make_move(
    player: Player,
    game_id: UUID,
    move: Move,
    expected_seq: int | None = None,
    expected_turn_id: int | None = None,
    key: PlayerKey | None = None,
    seen: Snapshot | None = None,
) -> writing.Change:
    """Make a player's move. `seen` is the game, if the caller has just read it."""

    def attempt(before: Snapshot) -> writing.Change:
        seat = require_seat(player, before)
        seq, turn_id = before.head.seq, before.table.turn_id
        if expected_seq not in (None, seq) or expected_turn_id not in (None, turn_id):
            raise StaleState(seq)
        if move.type == "catch_uno":
            _check_grace_time(before)
        if is_return:
            return _come_back(before, seat, player, key)
        return writing.carry_out(before, move, seat, "player", key)

    seen = seen or load(game_id)
    is_return = move == _COME_BACK and seen.table.rules.vacations
    try:
        if is_return:
            with transaction.atomic():
                # A vacation starts under this lock, so one of the two will see the other.
                accounts.lock(player)
                return attempt(lock(game_id))
        return writing.change(seen, attempt)
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable) and not connection.in_atomic_block:
            stall = Stall(game_id=game_id, started_at=from_ms(seen.now))
            Stall.objects.bulk_create([stall], ignore_conflicts=True)
        raise


def _come_back(
    locked: Snapshot, seat: int, player: Player, key: PlayerKey | None
) -> writing.Change:
    """Take the seat back from its bot, and stop its clock if its player is on vacation."""
    back = writing.carry_out(locked, _COME_BACK, seat, "player")
    after = vacations.carry_into(back.after, player)
    links = back.links + history.events_after(after, back.after.head.seq, 1)
    if key:
        key.keep(idempotency.memo_of(links))
    return writing.Change(after, links)


def _check_grace_time(game: Snapshot) -> None:
    """Refuse a catch that is in time only because no worker has yet made up for an outage."""
    table, window = game.table, game.table.uno_window
    if (
        window
        and table.rules.uno_grace_seconds
        and table.rules.follows("outage_moves_whole_uno_window")
    ):
        lost = outages.time_lost(table.timed_from, game.now, game.id)
        if lost is None or window.catchable_at <= game.now < window.catchable_at + lost.total:
            raise CatchTooEarly
