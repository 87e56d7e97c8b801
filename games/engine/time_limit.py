"""The limit on a whole game's length, counted from the deal."""

from games.engine.deck import points_in
from games.engine.moves import Move
from games.engine.scoring import end_game, leaders, score_round
from games.engine.step import Step
from games.engine.table import SECOND, Table


def reach(step: Step, seat: int, move: Move) -> None:
    """Give the round to the hand with the fewest points, and end the game."""
    table = step.table
    # Or whoever was ahead could win by going on vacation.
    stalling = table.side_of(table.turn) if table.seats[table.turn].state == "vacation" else set()
    running = [number for number in table.players if number not in stalling]
    points = {number: points_in(table.seats[number].hand, table.rules) for number in running}
    fewest = [number for number in running if points[number] == min(points.values())]
    score_round(step, fewest[0] if len(fewest) == 1 else None, "time_limit")
    end_game(step, leaders(table, running), "time_limit")


def made_up(table: Table) -> int:
    """Say how far outages have moved the limit of a game that has one running."""
    assert table.dealt_at and table.ends_at and table.rules.time_limit_seconds
    return table.ends_at - table.dealt_at - table.rules.time_limit_seconds * SECOND


def may_extend(table: Table, length: int, at: int) -> bool:
    """Say whether the limit may move by `length`. No more time can be lost than has passed."""
    return table.dealt_at is not None and made_up(table) + length <= at - table.dealt_at


def extend(step: Step, seat: int, move: Move) -> None:
    """Make up for an outage in an earlier turn, which ended before its own clock was moved."""
    assert step.table.ends_at and move.length_ms
    step.table.ends_at += move.length_ms
    step.tell("time_limit_extended", seconds=move.length_ms // SECOND)
