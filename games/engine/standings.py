"""Who came where in a finished game."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from games.engine.table import Table

SeatOutcome = Literal["won", "lost", "resigned", "undecided"]


class Result(NamedTuple):
    """How a game went for one seat."""

    place: int
    outcome: SeatOutcome
    rating_before: float | None = None
    rating_after: float | None = None


def places(table: Table, absent: Collection[int] = ()) -> list[int]:
    """Give each seat's place, from 1, with ties sharing one.

    Whoever resigned, stayed away or is among the `absent` is last.
    """
    sign = 1 if table.rules.scoring == "lowest" else -1
    standings = [
        (2, 0, 0)
        if seat.state in ("resigned", "away") or number in absent
        else (number not in table.winners, sign * seat.score, _tie_break(table, number))
        for number, seat in enumerate(table.seats)
    ]
    return [1 + sum(other < standing for other in standings) for standing in standings]


def _tie_break(table: Table, seat: int) -> int:
    """Give the points that a seat and its partner were left with, where those part equal totals."""
    last = table.last_round
    if not (table.rules.follows("hands_part_equal_totals") and last):
        return 0
    if last["round"] != table.round or seat in table.winners:
        return 0
    return sum(last["hand_points"][number] for number in table.side_of(seat))


def outcome_of(table: Table, seat: int, absent: Collection[int] = ()) -> SeatOutcome:
    """Say how the game goes on a player's record. What a stand-in wins, nobody has won."""
    if table.seats[seat].state == "resigned":
        return "resigned"
    gone = {*absent, *(number for number, it in enumerate(table.seats) if it.state == "away")}
    if table.winners and seat in gone:
        return "lost"
    winners = set(table.winners) - gone
    return "won" if seat in winners else "lost" if winners else "undecided"
