"""The values that `sql.SAVE_MOVE` stores, worked out from a game before and after a command."""

from games.audit import checkpoints
from games.audit.chain import Link
from games.engine import moves
from games.engine.saving import save
from games.engine.table import Table
from games.store import handover, idempotency
from games.store.idempotency import PlayerKey
from games.store.models import Invitation
from games.store.models.game import columns_of
from games.store.move_parts import Saving
from games.store.snapshots import Snapshot
from unoserver.database.clock import from_ms
from unoserver.database.prepared import as_json


def columns(after: Snapshot) -> dict[str, object]:
    return {
        **columns_of(after.table),
        "state": save(after.table),
        "seq": after.head.seq,
        "head": bytes.fromhex(after.receipt.head),
        "key_id": after.receipt.key_id,
        "signature": bytes.fromhex(after.receipt.signature),
        "due_at": after.due_at,
        "attempts": after.attempts,
    }


def values(saving: Saving, links: list[Link], key: PlayerKey | None) -> dict[str, object]:
    before, after, outcome = saving
    row = columns(after)
    return {
        **row,
        "state": as_json(row["state"]),
        "game": after.id,
        "now": from_ms(after.now),
        "stored_seq": (before or after).head.seq,
        **_history(outcome.command, links),
        **idempotency.with_move(key, links),
        "hands": as_json(_changed_hands(before, after.table)),
        "checkpoint": _checkpoint(links, after),
        "concerned": " ".join(_concerned(before or after, after)),
    }


def _checkpoint(links: list[Link], after: Snapshot) -> str | None:
    is_due = checkpoints.is_due(links[0].seq - 1, after.head.seq)
    return as_json(checkpoints.saved(after.table)) if is_due else None


def _changed_hands(before: Snapshot | None, table: Table) -> list[dict[str, object]]:
    stored = before.table if before and before.table.round else None
    return [
        {"seat": number, "cards": seat.hand}
        for number, seat in enumerate(table.seats)
        if table.round and (stored is None or seat.hand != stored.seats[number].hand)
    ]


def _history(command: moves.Command, links: list[Link]) -> dict[str, object]:
    details = command.move.to_json()
    return {
        "first_seq": links[0].seq,
        "seat": command.seat,
        "by": command.by,
        "type": details.pop("type"),
        "details": as_json(details),
        "events": as_json([link._asdict() for link in links]),
    }


def _concerned(before: Snapshot, after: Snapshot) -> set[str]:
    """List the topics that this change wakes: the game, its new head, and its players."""
    people = (*before.people.values(), *after.company)
    concerned = {str(after.id), handover.topic_of(after), *(person.id for person in people)}
    if before.table.status == "waiting":
        invited = Invitation.objects.filter(game=after.id, state="pending")
        concerned.update(map(str, invited.values_list("player", flat=True)))
    return concerned
