"""Which device made each of a person's moves. It is kept outside the record, and goes with them."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from typing import Annotated, TypedDict
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from games.evidence.models import DeviceChange
from games.store.models import Move
from games.store.move_parts import MovePart, Saving
from games.store.snapshots import Snapshot
from players.models import Token
from unoserver.callers import being_answered
from unoserver.database.batches import in_batches
from unoserver.reading import Time
from unoserver.rest.times import time_json

_BATCH = 2000
# A row is written only when the device differs from that of the player's last move.
_CHANGE = """
    device_change AS (
        INSERT INTO games_devicechange (player_id, game_id, seq, device_id, name, signed_in_at)
        SELECT %(device_owner)s, id, %(first_seq)s, %(device)s, %(device_name)s, %(signed_in_at)s
        FROM game WHERE %(device_owner)s::uuid IS NOT NULL AND %(device)s::uuid IS DISTINCT FROM (
            SELECT device_id FROM games_devicechange
            WHERE player_id = %(device_owner)s AND game_id = game.id ORDER BY seq DESC LIMIT 1
        )
    )
"""


class DeviceOfMovesJson(TypedDict):
    """The device that made my moves from `seq` on, until the next of these."""

    seq: int
    device: Annotated[
        str | None, "Its id. Null if the server moved for me, outside any request of mine."
    ]
    device_name: str
    signed_in_at: Time | None
    signed_out: Annotated[bool, "Whether it has been signed out since."]


def _values(saving: Saving) -> dict[str, object]:
    before, command, mover = saving.before, saving.outcome.command, None
    # Before the deal, a seat's number can pass from one person to another.
    if before and before.table.round and command.by == "player":
        mover = before.people.get(command.seat)
    # One player's request can move another, and a worker has no request at all.
    token: Token | None = getattr(being_answered.get(), "auth", None)
    device = token if mover and token and str(token.player_id) == mover.id else None
    return {
        "device_owner": mover and mover.id,
        "device": device and device.id,
        "device_name": device.device_name if device else "",
        "signed_in_at": device and device.created_at,
    }


DEVICE_OF_A_MOVE = MovePart(_CHANGE, _values)


def changes_of(player_id: UUID) -> QuerySet[DeviceChange]:
    still_in = Token.objects.filter(pk=OuterRef("device_id"))
    return DeviceChange.objects.filter(player=player_id).annotate(is_signed_in=Exists(still_in))


def all_changes_of(player_id: UUID) -> Iterator[DeviceChange]:
    return in_batches(changes_of(player_id), ["game_id", "seq"], _BATCH)


def change_json(change: DeviceChange) -> DeviceOfMovesJson:
    """Describe one of the rows that `changes_of` gives."""
    return {
        "seq": change.seq,
        "device": str(change.device_id) if change.device_id else None,
        "device_name": change.name,
        "signed_in_at": time_json(change.signed_in_at),
        "signed_out": bool(change.device_id) and not change.is_signed_in,  # type: ignore[attr-defined]
    }


def behind(game: Snapshot, moves: Collection[Move]) -> dict[int, DeviceChange]:
    """Find, by their `seq`, the devices of those of these moves that a person's device made."""
    found = {}
    for seat, person in game.people.items():
        theirs = sorted(it.seq for it in moves if (it.seat, it.by) == (seat, "player"))
        if not theirs:
            continue
        changes = changes_of(UUID(person.id)).filter(game=game.id).order_by("seq")
        known = [
            *changes.filter(seq__lt=theirs[0]).reverse()[:1],
            *changes.filter(seq__range=(theirs[0], theirs[-1])),
        ]
        for seq in theirs:
            place = bisect_right(known, seq, key=lambda it: it.seq)
            if place and known[place - 1].device_id:
                found[seq] = known[place - 1]
    return found
