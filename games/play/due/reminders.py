"""Telling a player that the time for their turn is nearly up."""

from games.notifications import inbox
from games.store import schedule
from games.store.snapshots import Snapshot


def is_due(seen: Snapshot) -> bool:
    due = schedule.reminder_at(seen.table, seen.reminded_turn)
    return due is not None and due <= seen.now


def send_if_due(locked: Snapshot) -> int:
    """Send the reminder if it is due, and return the last turn that has had one."""
    if not is_due(locked):
        return locked.reminded_turn
    inbox.post(locked, [(locked.people[locked.table.turn].id, "deadline_near")])
    return locked.table.turns_begun
