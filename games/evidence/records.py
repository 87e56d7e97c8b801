"""The records of games that are over."""

import heapq
from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from itertools import chain, islice
from typing import Any
from uuid import UUID

import orjson
from django.db.models import Max, Min, QuerySet

from games.audit.receipts import PublicKey
from games.audit.record import lazy_record_of, whole
from games.evidence.models import LogEntry
from games.store.errors import GameNotOver
from games.store.history import all_events, all_moves, events_of
from games.store.models import Event, Game, PublishedKey
from games.store.snapshots import Snapshot, load
from players.models import Player
from unoserver.database.batches import in_batches
from unoserver.reading import Json

# No index has the time of finishing, so each batch reads the table. This many take some 15 MB.
_BATCH = 50_000
# A seat has that time in an index.
_PLAYERS_BATCH = 200


def record(snapshot: Snapshot) -> Json:
    return whole(lazy_record(snapshot))


def line_of(game: Snapshot) -> bytes:
    return orjson.dumps(record(game), option=orjson.OPT_APPEND_NEWLINE)


def seat_names(game: Snapshot) -> list[str]:
    """Name each seat, as it is numbered from the deal on."""
    names = {seat: person.marked_name for seat, person in game.people.items()}
    return [
        names.get(number, f"{seat.bot} bot {number}" if seat.bot else f"Seat {number}")
        for number, seat in enumerate(game.table.seats)
    ]


def start_of(game: Snapshot) -> Event | None:
    return events_of(game).filter(public__type="game_started").order_by("seq").first()


def lazy_record(snapshot: Snapshot) -> Json:
    """Give a record whose moves and events are read, a batch at a time, only as they are used."""
    if not snapshot.table.over:
        raise GameNotOver
    people, receipt = snapshot.people, snapshot.receipt
    return lazy_record_of(
        snapshot.seed,
        snapshot.table,
        [people[n].marked_name if n in people else None for n in range(len(snapshot.table.seats))],
        ((move.seq, move.command) for move in all_moves(snapshot)),
        all_events(snapshot),
        receipt,
        PublicKey(PublishedKey.objects.get(pk=receipt.key_id).public_key),
    )


def lazy_records_of(player: Player, first: date | None, last: date | None) -> Iterator[Json]:
    """Give the games that finished on those days, in the order that they did, one at a time."""
    days = (
        datetime.combine(first or date.min, time.min, UTC),
        datetime.combine(last or date.max, time.max, UTC),
    )
    sat_in = player.seats.filter(ended_as="finished", ended_at__range=days)
    organised = player.organised.filter(status="finished", ended_at__range=days)
    ends = heapq.merge(
        _by_time(sat_in, "ended_at", "game_id", _PLAYERS_BATCH),
        _by_time(organised, "ended_at", "pk", _PLAYERS_BATCH),
    )
    # Begun now, so that a database that is down gives an error and not an empty stream.
    begun = list(islice(ends, 1))
    return (lazy_record(load(game_id)) for _, game_id in chain(begun, ends))


def finished_on(first: date | None, last: date | None) -> QuerySet[Game]:
    days = (first or date.min, last or date.max)
    return Game.objects.filter(status="finished", updated_at__date__range=days)


def in_order_of_the_log(games: QuerySet[Game]) -> Iterator[UUID]:
    """List an unbroken run of the log that has these games, and then those that are not in it yet.

    Two games that end together can enter the log in either order, so the run may have one more.
    """
    ends = games.aggregate(first=Min("log_entry", default=0), last=Max("log_entry", default=-1))
    for start in range(ends["first"], ends["last"] + 1, _BATCH):
        run = LogEntry.objects.filter(index__range=(start, min(start + _BATCH - 1, ends["last"])))
        yield from run.order_by("index").values_list("game", flat=True)
    unlogged = games.exclude(log_entry__index__lte=ends["last"])
    yield from (game_id for _, game_id in _by_time(unlogged, "updated_at", "pk", _BATCH))


def _by_time(rows: QuerySet[Any], at: str, game: str, size: int) -> Iterator[tuple[datetime, UUID]]:
    """Read these two columns of the rows, in their order, a batch at a time."""
    return in_batches(rows.values_list(at, game, named=True), [at, game], size)
