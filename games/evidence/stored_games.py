"""Comparing what is stored of each game with what its moves give."""

from collections.abc import Collection, Iterator
from heapq import merge
from itertools import groupby
from typing import Any
from uuid import UUID

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet

from games.audit import checkpoints
from games.audit.history import Discrepancy, check_history, require_same
from games.audit.receipts import PublicKey
from games.audit.record import recorded_event, recorded_move
from games.engine.saving import save
from games.engine.table import Table
from games.evidence.log import checking
from games.evidence.models import LogEntry, UnloggedGame
from games.store.history import all_events, all_moves
from games.store.models import Checkpoint, Event, Game, Move
from games.store.models.game import columns_of
from games.store.past import replay_of
from games.store.snapshots import Snapshot, load
from unoserver.database.batches import in_batches
from unoserver.refusals import NotFound

_BATCH = 1000


def all_game_ids() -> Iterator[UUID]:
    """List each game that has left a row anywhere, since its own may have been deleted."""
    traces = (_ids_in(it.objects.all(), "game_id") for it in (Event, Move, UnloggedGame, LogEntry))
    return (game_id for game_id, _ in groupby(merge(_ids_in(Game.objects.all(), "id"), *traces)))


def _ids_in(rows: QuerySet[Any], column: str) -> Iterator[UUID]:
    ids = rows.values_list(column, named=True).distinct()
    return (game_id for (game_id,) in in_batches(ids, [column], _BATCH))


def fault_in(game_id: UUID, keys: Collection[PublicKey]) -> Discrepancy | None:
    """Audit one stored game, safely during play. No card of a running game is named."""
    try:
        _check(load(game_id), keys)
    except Discrepancy as wrong:
        return wrong
    except NotFound:
        return Discrepancy(0, _what_is_left_of(game_id))
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        # A row that was edited by hand can break anything that reads it.
        return Discrepancy(0, f"Its rows cannot be read ({type(error).__name__}).")
    return None


def _what_is_left_of(game_id: UUID) -> str:
    events = Event.objects.filter(game=game_id).count()
    entry = LogEntry.objects.filter(game=game_id).first()
    logged = f" It is entry {entry.index} of the log." if entry else ""
    return f"The game was deleted. Events that are left: {events}.{logged}"


def _check(stored: Snapshot, keys: Collection[PublicKey]) -> None:
    moves = (recorded_move(move.seq, move.command) for move in all_moves(stored))
    events = (recorded_event(link) for link in all_events(stored))
    try:
        table, head = check_history(str(stored.id), stored.seed, moves, events)
    except Discrepancy as wrong:
        if stored.table.over:
            raise
        raise Discrepancy(
            wrong.seq, "The history differs from what its seed and moves give."
        ) from None

    require_same(head.seq, "head", stored.head, head)
    _check_table(stored, table)
    _check_checkpoints(stored)
    # One statement, so a move made since the snapshot is not mistaken for a head set back.
    if Game.objects.filter(pk=stored.id, seq=head.seq, events__seq__gt=head.seq).exists():
        raise Discrepancy(head.seq + 1, "The history goes on past the stored state.")
    if not any(stored.receipt.is_signed_by(key) for key in keys):
        raise Discrepancy(head.seq, "The receipt is not signed by a published key.")
    checking.check_entry_of(stored)


def _check_table(stored: Snapshot, table: Table) -> None:
    seq = stored.head.seq
    for number, (kept, seat) in enumerate(zip(stored.table.seats, table.seats, strict=False)):
        if kept.hand != seat.hand:
            raise Discrepancy(seq, f"The hand of seat {number} differs from what the moves give.")
        require_same(seq, f"the score of seat {number}", kept.score, seat.score)
    kept_fields = {**save(stored.table), "rules": stored.table.rules}
    wanted_fields = {**save(table), "rules": table.rules}
    differing = [name for name, value in wanted_fields.items() if kept_fields.get(name) != value]
    # There is no row if a move has been made since the snapshot, and the next audit sees that.
    for row in Game.objects.filter(pk=stored.id, seq=seq).values(*columns_of(table)):
        differing += [name for name, it in columns_of(table).items() if row[name] != it]
    if differing:
        raise Discrepancy(seq, f"The stored {differing[0]} differs from what the moves give.")


def _check_checkpoints(stored: Snapshot) -> None:
    kept = Checkpoint.objects.filter(game=stored.id, seq__lte=stored.head.seq)
    unchecked = set(kept.values_list("seq", flat=True))
    commands = (move.command for move in all_moves(stored) if unchecked)
    for seq, table in checkpoints.from_history(replay_of(stored), commands):
        found = kept.filter(seq=seq).values_list("table", flat=True).first()
        # Restored first, since a stored checkpoint lacks the fields that were added after it.
        if found and checkpoints.saved(checkpoints.restored(found, stored.table.rules)) == table:
            unchecked.remove(seq)
    if unchecked:
        raise Discrepancy(min(unchecked), "A checkpoint differs from what the moves give.")
