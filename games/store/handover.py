"""Handing a move to this process's listeners, so that they need not read it from the database.

It is offered before its commit, since the notification can come before the mover hears of that.
Only the notification names its head, so a move that was not stored is never taken.
"""

from collections.abc import Collection
from typing import NamedTuple

from games.audit.chain import Link
from games.engine.game import Outcome
from games.store.snapshots import Snapshot


class Offer(NamedTuple):
    after: Snapshot
    links: list[Link]
    outcome: Outcome


# The latest offer for each game that has listeners. A mover's thread only fills a slot that exists.
_slots: dict[str, list[Offer | None]] = {}


def begin_taking(game_id: str) -> None:
    _slots[game_id] = [None]


def stop_taking(game_id: str) -> None:
    del _slots[game_id]


def topic_of(after: Snapshot) -> str:
    return f"head:{after.head.hash}"


def offer(after: Snapshot, links: list[Link], outcome: Outcome) -> None:
    if slot := _slots.get(str(after.id)):
        slot[0] = Offer(after, links, outcome)


def take(game_id: str, topics: Collection[str]) -> Offer | None:
    """Give the game's offer, if it is the move that a notification with these topics tells of."""
    slot = _slots[game_id]
    if (offered := slot[0]) is None or topic_of(offered.after) not in topics:
        return None
    slot[0] = None
    return offered
