"""A game's moves and events. Each reads no further than the snapshot that it is given."""

from collections.abc import Iterator

from django.db.models import QuerySet
from orjson import loads

from games.audit.chain import Link
from games.engine.moves import TABLE_MOVES
from games.store import sql
from games.store.models import Event, Move
from games.store.snapshots import Snapshot
from unoserver.database.batches import in_batches
from unoserver.database.prepared import rows

# Few, since a download holds the interpreter for as long as a batch takes.
_BATCH = 100


def moves_of(snapshot: Snapshot) -> QuerySet[Move]:
    return Move.objects.filter(game=snapshot.id, seq__lte=snapshot.head.seq)


def events_of(snapshot: Snapshot) -> QuerySet[Event]:
    return Event.objects.filter(game=snapshot.id, seq__lte=snapshot.head.seq)


def events_after(snapshot: Snapshot, after: int, limit: int) -> list[Link]:
    if after >= snapshot.head.seq:
        return []
    last = min(after + limit, snapshot.head.seq)
    found = rows(sql.READ_EVENTS, game=snapshot.id, first=after + 1, last=last)
    return [Link(seq, loads(public), loads(private), hash) for seq, public, private, hash in found]


def moves_after(snapshot: Snapshot, after: int, limit: int) -> list[Move]:
    """Read the moves made at the table. Joining and starting are told by the events alone."""
    moves = moves_of(snapshot).filter(seq__gt=after)
    return list(moves.filter(type__in=TABLE_MOVES).order_by("seq")[:limit])


def moves_behind(snapshot: Snapshot, links: list[Link]) -> dict[int, Move]:
    """Read, by `seq`, the moves whose first event is among `links`."""
    moves = moves_of(snapshot).filter(seq__in=[link.seq for link in links])
    return {move.seq: move for move in moves}


def all_moves(snapshot: Snapshot) -> Iterator[Move]:
    return in_batches(moves_of(snapshot), ["seq"], _BATCH)


def all_events(snapshot: Snapshot) -> Iterator[Link]:
    return (event.link for event in in_batches(events_of(snapshot), ["seq"], _BATCH))
