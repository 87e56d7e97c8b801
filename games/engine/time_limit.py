"""The limit on a whole game's length, counted from the deal."""

from games.engine.deck import points_in
from games.engine.moves import Move
from games.engine.scoring import end_game, leaders, score_round
from games.engine.step import Step
from games.engine.table import SECOND, Table


def reach(step: Step, seat: int, move: Move) -> None:
    """Give the round to the hand with the fewest points, and end the game."""
    table = step.table
    running = [number for number in table.players if number not in _stalling(table)]
    points = {number: points_in(table.seats[number].hand, table.rules) for number in running}
    fewest = [number for number in running if points[number] == min(points.values())]
    score_round(step, fewest[0] if len(fewest) == 1 else None, "time_limit")
    end_game(step, leaders(table, running), "time_limit")


def _stalling(table: Table) -> set[int]:
    """Find who may not win, or whoever was ahead could let the limit pass on vacation."""
    if table.rules.follows("vacation_moves_time_limit"):
        return set()
    return table.side_of(table.turn) if table.seats[table.turn].state == "vacation" else set()


def follow_vacation(before: Table, table: Table) -> None:
    """Move the limit by as much as a command has changed the wait for someone's vacation.

    The whole wait is added when it begins, so that `ends_at` is true if nobody moves.
    """
    if table.ends_at and table.rules.follows("vacation_moves_time_limit"):
        # The earlier table's time is the later one if the clock has been set back.
        change = _wait(table, table.at) - _wait(before, max(before.at, table.at))
        table.ends_at += change
        table.vacation_time += change


def _wait(table: Table, at: int) -> int:
    """Say for how long after `at` a vacation would hold up the turn."""
    until = table.seats[table.turn].vacation_until
    return max(0, until - at) if until and table.status == "active" else 0


def made_up(table: Table) -> int:
    """Say how far outages have moved the limit of a game that has one running."""
    assert table.dealt_at and table.ends_at and table.rules.time_limit_seconds
    moved = table.ends_at - table.dealt_at - table.rules.time_limit_seconds * SECOND
    return moved - table.vacation_time


def may_extend(table: Table, length: int, at: int) -> bool:
    """Say whether the limit may move by `length`. No more time can be lost than has passed."""
    return table.dealt_at is not None and made_up(table) + length <= at - table.dealt_at


def extend(step: Step, seat: int, move: Move) -> None:
    """Make up for an outage in an earlier turn, which ended before its own clock was moved."""
    assert step.table.ends_at and move.length_ms
    step.table.ends_at += move.length_ms
    step.tell("time_limit_extended", seconds=move.length_ms // SECOND)
