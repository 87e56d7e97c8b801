"""Refusals that come from storage and access. Those of the rules are in `engine/errors.py`."""

from typing import Literal

from games.engine.errors import Refusal


class NotFound(Refusal):
    code = "not_found"
    status_code = 404
    detail = "There is no such game, or it is private."


class LeftOut(NotFound):
    """A private game that the player was once let see. It says what happened."""

    def __init__(self, reason: Literal["started", "cancelled", "removed"]) -> None:
        super().__init__(
            {
                "started": "This game has started without you.",
                "cancelled": "This game was cancelled before it began.",
                "removed": "The host has removed you from this game.",
            }[reason]
        )
        self.reason = reason

    @property
    def problem_fields(self) -> dict[str, object]:
        return {"reason": self.reason}


class NotSeated(Refusal):
    code = "not_seated"
    status_code = 403
    detail = "You have no seat in this game."


class GameNotOver(Refusal):
    code = "game_not_over"
    detail = "That would show hidden cards, so it has to wait until the game is over."


class AlreadyOnVacation(Refusal):
    code = "already_on_vacation"
    detail = "You are on vacation already. End it to start another."


class StaleState(Refusal):
    code = "stale_state"
    detail = "The game has moved on. Look again before you move."

    def __init__(self, seq: int) -> None:
        super().__init__()
        self.seq = seq

    @property
    def problem_fields(self) -> dict[str, object]:
        return {"seq": self.seq}
