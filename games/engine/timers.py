"""Which timer is next, and by when the seat in turn must move."""

from typing import NamedTuple

from games.engine.moves import Move
from games.engine.table import HOST, Table
from games.engine.view import View


class Timer(NamedTuple):
    due_at: int
    seat: int
    move: Move


def next_timer(table: Table) -> Timer | None:
    """Find the timer that falls due next. On a tie, the one listed first here goes first."""
    if table.over:
        return None
    timers = [
        Timer(seat.vacation_until, number, Move("end_vacation"))
        for number, seat in enumerate(table.seats)
        if seat.vacation_until
    ]
    if window := table.uno_window:
        timers.append(Timer(window.closes_at, window.seat, Move("close_uno_window")))
    if table.turn_deadline:
        timers.append(Timer(table.turn_deadline, table.turn, Move("timeout")))
    if table.expires_at:
        timers.append(Timer(table.expires_at, HOST, Move("expire")))
    if table.closes_at:
        timers.append(Timer(table.closes_at, HOST, Move("close_table")))
    if table.deals_at:
        timers.append(Timer(table.deals_at, HOST, Move("deal")))
    if table.ends_at:
        timers.append(Timer(table.ends_at, HOST, Move("time_limit")))
    return min(timers, key=lambda timer: timer.due_at, default=None)


def act_by(table: Table | View) -> int | None:
    """Say by when the seat in turn must move, which a time limit can bring forward."""
    deadline = table.turn_deadline
    return min(deadline, table.ends_at) if deadline and table.ends_at else deadline
