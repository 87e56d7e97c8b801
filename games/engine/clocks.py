"""What stops a player's clock: a vacation, or an outage of the server."""

from games.engine.moves import Move
from games.engine.step import Step
from games.engine.table import SECOND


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
    table.expires_at = table.expires_at and table.expires_at + length
    if window := table.uno_window:
        start = length if table.rules.follows("outage_moves_whole_uno_window") else 0
        table.uno_window = window._replace(
            opened_at=window.opened_at + start,
            catchable_at=window.catchable_at + start,
            closes_at=window.closes_at + length,
        )
    step.tell("outage", seconds=length // SECOND)
