"""What stops a player's clock: a vacation, an outage of the server, or a fault of its clock."""

from games.engine.moves import Move
from games.engine.step import Step
from games.engine.table import SECOND, Table, UnoWindow


def start_vacation(step: Step, seat: int, move: Move) -> None:
    table, until = step.table, move.until_ms
    assert until is not None
    table.seats[seat].state, table.seats[seat].vacation_until = "vacation", until
    if table.turn == seat and table.turn_deadline is not None:
        table.turn_deadline = until + max(0, table.turn_deadline - table.at)
    step.tell("vacation_started", seat=seat, seconds=(until - table.at) // SECOND)


def end_vacation(step: Step, seat: int, move: Move) -> None:
    table, player = step.table, step.table.seats[seat]
    assert player.vacation_until is not None
    if table.turn == seat and table.turn_deadline is not None:
        table.turn_deadline -= max(0, player.vacation_until - table.at)
    player.state, player.vacation_until = "playing", None
    step.tell("vacation_ended", seat=seat)


def make_up_for_outage(step: Step, seat: int, move: Move) -> None:
    table, length = step.table, move.length_ms
    assert length is not None
    table.timed_from = table.at
    table.turn_deadline = table.turn_deadline and table.turn_deadline + length
    _move_timers_before_the_deal(table, length)
    table.ends_at = table.ends_at and table.ends_at + length
    if window := table.uno_window:
        start = length if table.rules.follows("outage_moves_whole_uno_window") else 0
        table.uno_window = window._replace(
            opened_at=window.opened_at + start,
            catchable_at=window.catchable_at + start,
            closes_at=window.closes_at + length,
        )
    step.tell("outage", seconds=length // SECOND)


def follow_clock_back(step: Step, seat: int, move: Move) -> None:
    """Move every timer back with the server's clock, so each keeps the time that it had left.

    A vacation ends on a date, and so stays where it is.
    """
    table, length = step.table, move.length_ms
    assert length is not None
    table.timed_from -= length
    _move_timers_before_the_deal(table, -length)
    if table.dealt_at and table.ends_at:
        table.dealt_at, table.ends_at = table.dealt_at - length, table.ends_at - length
    if table.turn_deadline:
        until = table.seats[table.turn].vacation_until
        after_vacation = until + table.rules.turn_seconds * SECOND if until else 0
        earliest = min(table.turn_deadline, after_vacation)
        table.turn_deadline = max(table.turn_deadline - length, earliest)
    if window := table.uno_window:
        table.uno_window = UnoWindow(window.seat, *(time - length for time in window[1:]))
    step.tell("clock_set_back", seconds=length // SECOND)


def _move_timers_before_the_deal(table: Table, by: int) -> None:
    table.expires_at = table.expires_at and table.expires_at + by
    table.closes_at = table.closes_at and table.closes_at + by
    table.deals_at = table.deals_at and table.deals_at + by
