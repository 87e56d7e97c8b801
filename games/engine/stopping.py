"""A moderator ends a game, which nobody then wins."""

from games.engine.lobby import call_off
from games.engine.moves import Move
from games.engine.scoring import end_game
from games.engine.step import Step


def stop(step: Step, seat: int, move: Move) -> None:
    if step.table.status == "waiting":
        call_off(step, "stopped")
    else:
        end_game(step, [], "stopped")
