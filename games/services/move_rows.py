"""The values that `sql.SAVE_MOVE` stores, worked out from a game before and after a command."""

from itertools import chain

from games.audit import checkpoints
from games.audit.chain import Link
from games.audit.receipts import Receipt
from games.engine import game as engine
from games.engine import moves, saving
from games.engine.table import Table
from games.models.clock import from_ms
from games.models.game import columns_of
from games.notifications import inbox
from games.notifications.notices import notices_for, notices_for_host
from games.selectors.snapshots import Snapshot
from games.services import handover, schedule
from unoserver.database.prepared import as_json


def columns(after: Snapshot, receipt: Receipt) -> dict[str, object]:
    table, due = after.table, schedule.next_look(after, after.game.reminded_turn)
    return {
        **columns_of(table),
        "state": saving.save(table),
        "seq": receipt.seq,
        "head": bytes.fromhex(receipt.head),
        "key_id": receipt.key_id,
        "signature": bytes.fromhex(receipt.signature),
        "due_at": from_ms(due) if due else None,
        "attempts": 0,
    }


def checkpoint(before: Snapshot, after: Snapshot) -> str | None:
    is_due = checkpoints.is_due(before.head.seq, after.head.seq)
    return as_json(checkpoints.saved(after.table)) if is_due else None


def changed_hands(stored: Table | None, table: Table) -> list[dict[str, object]]:
    return [
        {"seat": number, "cards": seat.hand}
        for number, seat in enumerate(table.seats)
        if stored is None or seat.hand != stored.seats[number].hand
    ]


def history(command: moves.Command, links: list[Link]) -> dict[str, object]:
    details = command.move.to_json()
    return {
        "first_seq": links[0].seq,
        "seat": command.seat,
        "by": command.by,
        "type": details.pop("type"),
        "details": as_json(details),
        "events": as_json([link._asdict() for link in links]),
    }


def notices(
    before: Snapshot, after: Snapshot, earlier: Table | None, outcome: engine.Outcome
) -> dict[str, object]:
    command, people = outcome.command, after.people
    by_seat = notices_for(outcome, earlier.turns_begun if earlier else 0)
    if earlier and earlier.status == "waiting":
        by_seat = chain(by_seat, notices_for_host(outcome, after.game.is_open_to_anyone))
    told = [(people[seat].id, kind) for seat, kind in by_seat if seat in people]
    mover = before.people.get(command.seat) if command.by == "player" else None
    return inbox.notices(after, told, mover and mover.id)


def concerned(before: Snapshot, after: Snapshot) -> set[str]:
    """List the topics that this change wakes: the game, its new head, and its players."""
    people = (*before.people.values(), *after.people.values())
    concerned = {str(after.game.id), handover.topic_of(after), *(person.id for person in people)}
    if before.table.status == "waiting":
        invited = after.game.invitations.filter(state="pending").values_list("player", flat=True)
        concerned.update(map(str, invited))
    return concerned
