"""Handing the turn on."""

from games.engine.step import Step
from games.engine.table import SECOND, Table
from games.engine.words import Phase


def begin_turn(table: Table, seat: int, phase: Phase = "play") -> None:
    table.turn, table.phase, table.drawn_card = seat, phase, None
    table.turn_id += 1
    table.turns_begun += 1
    start_clock(table)


def start_clock(table: Table) -> None:
    player = table.seats[table.turn]
    deadline = max(table.at, player.vacation_until or 0) + table.rules.turn_seconds * SECOND
    table.turn_deadline, table.timed_from = None if player.played_by_bot else deadline, table.at


def end_turn(table: Table) -> None:
    begin_turn(table, table.after(table.turn))


def skip(step: Step, seat: int) -> None:
    step.tell("turn_skipped", seat=seat)
    begin_turn(step.table, step.table.after(seat))


def clear_turn(table: Table) -> None:
    """Stop waiting on anyone, as a round or the game is over."""
    table.phase = table.turn_deadline = table.drawn_card = table.pending = table.uno_window = None
