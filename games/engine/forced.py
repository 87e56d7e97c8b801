"""Moves that leave no choice, made by the server for a player who has asked it to."""

from games.engine.legality import legal_moves
from games.engine.moves import Move
from games.engine.step import Step
from games.engine.table import Table
from games.engine.words import ForcedMoveMode, MoveType

_MADE_UNDER: dict[ForcedMoveMode, tuple[MoveType, ...]] = {
    "draw": ("draw",),
    "draw_and_accept": ("draw", "accept_draw"),
}


def set_forced_moves(step: Step, seat: int, move: Move) -> None:
    assert move.mode is not None
    step.table.seats[seat].forced_moves = move.mode
    step.tell("forced_moves_set", seat=seat, mode=move.mode)


def forced_move(table: Table) -> Move | None:
    """Find the move to make for the player in turn, if they hold nothing that they could play."""
    if table.status != "active" or table.seats[table.turn].state == "away":
        return None
    wanted = _MADE_UNDER.get(table.seats[table.turn].forced_moves)
    moves = legal_moves(table, table.turn) if wanted else []
    if any(move.type == "play" for move in moves):
        return None
    return next((move for move in moves if move.type in (wanted or ())), None)
