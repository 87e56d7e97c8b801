"""What a feature adds to the statement that saves a move, so that it takes no round trip."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from games.engine.game import Outcome
from games.store import sql
from games.store.snapshots import Snapshot


class Saving(NamedTuple):
    # None for a game that is being made.
    before: Snapshot | None
    after: Snapshot
    outcome: Outcome


class MovePart(NamedTuple):
    # Queries for a WITH. Each must select from `game`, which has no row if the move is not saved.
    queries: str
    # It gives the queries' parameters.
    values: Callable[[Saving], Mapping[str, object]]
    # An expression over the queries, and what to do with its value.
    result: str = "NULL"
    then: Callable[[Any], None] = lambda result: None


PARTS: list[MovePart] = []


@cache
def statement() -> str:
    """Put the statement together. The features have added their parts by the first move."""
    return sql.SAVE_MOVE.format(
        queries="".join(f", {part.queries}" for part in PARTS),
        results="".join(f", {part.result}" for part in PARTS),
    )
