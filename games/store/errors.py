"""Refusals that come from storage and access. Those of the rules are in `engine/errors.py`."""

from unoserver.refusals import NotFound, Refusal


class NoSuchGame(NotFound):
    detail = "There is no such game, or it is private."


_WHAT_HAPPENED = {
    "started": "This game has started without you.",
    "cancelled": "This game was cancelled before it began.",
    "removed": "The host has removed you from this game.",
    "withdrawn": "Your invitation to this game was withdrawn.",
    "declined": "You declined the invitation to this game.",
    "left": "You have left this game.",
    "blocked": "You have blocked someone at this table.",
}


class LeftOut(NoSuchGame):
    """A game that the player was once let see. It says what happened."""

    def __init__(self, reason: str) -> None:
        super().__init__(_WHAT_HAPPENED[reason])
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


class StaleState(Refusal):
    code = "stale_state"
    detail = "The game has moved on. Look again before you move."

    def __init__(self, seq: int) -> None:
        super().__init__()
        self.seq = seq

    @property
    def problem_fields(self) -> dict[str, object]:
        return {"seq": self.seq}
