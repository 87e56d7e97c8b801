"""A seated person's move."""

from uuid import UUID

from django.db import OperationalError, connection, transaction
from psycopg.errors import LockNotAvailable

from games.engine.errors import CatchTooEarly
from games.engine.moves import Move
from games.errors import NotSeated, StaleState
from games.models import Stall
from games.models.clock import from_ms
from games.selectors import history, outages
from games.selectors.snapshots import Snapshot, load
from games.services import idempotency, store, vacations
from games.services.idempotency import Key
from players import services as accounts
from players.models import Player

_COME_BACK = Move("come_back")


def make_move(
    player: Player,
    game_id: UUID,
    move: Move,
    expected_seq: int | None = None,
    expected_turn_id: int | None = None,
    key: Key | None = None,
    seen: Snapshot | None = None,
) -> store.Change:
    """Make a player's move. `seen` is the game, if the caller has just read it."""

    def attempt(before: Snapshot) -> store.Change:
        if (seat := before.viewer(player)) is None:
            raise NotSeated
        seq, turn_id = before.head.seq, before.table.turn_id
        if expected_seq not in (None, seq) or expected_turn_id not in (None, turn_id):
            raise StaleState(seq)
        if move.type == "catch_uno":
            _check_grace_time(before)
        if is_return:
            return _come_back(before, seat, player, key)
        return store.carry_out(before, move, seat, "player", key)

    seen = seen or load(game_id)
    is_return = move == _COME_BACK and seen.table.rules.vacations
    try:
        if is_return:
            with transaction.atomic():
                # A vacation starts under this lock, so one of the two will see the other.
                accounts.lock(player)
                return attempt(store.lock(game_id))
        return store.change(seen, attempt)
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable) and not connection.in_atomic_block:
            stall = Stall(game_id=game_id, started_at=from_ms(seen.now))
            Stall.objects.bulk_create([stall], ignore_conflicts=True)
        raise


def _come_back(locked: Snapshot, seat: int, player: Player, key: Key | None) -> store.Change:
    """Take the seat back from its bot, and stop its clock if its player is on vacation."""
    back = store.carry_out(locked, _COME_BACK, seat, "player")
    after = vacations.carry_into(back.after, player)
    links = back.links + history.events_after(after, back.after.head.seq, 1)
    if key:
        idempotency.keep(key, idempotency.memo_of(links))
    return store.Change(after, links)


def _check_grace_time(game: Snapshot) -> None:
    """Refuse a catch that is in time only because no worker has yet made up for an outage."""
    table, window = game.table, game.table.uno_window
    if (
        window
        and table.rules.uno_grace_seconds
        and table.rules.follows("outage_moves_whole_uno_window")
    ):
        lost = outages.time_lost(table.timed_from, game.now, game.game.id)
        if lost is None or window.catchable_at <= game.now < window.catchable_at + lost:
            raise CatchTooEarly
