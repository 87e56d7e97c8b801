from datetime import datetime

from unoserver.refusals import NotAllowed, Refusal
from unoserver.rest.times import time_json


class UsernameTaken(Refusal):
    code = "username_taken"
    detail = "That name is taken."


class WrongPassword(NotAllowed):
    detail = "That is not your password."


class ProofNeeded(Refusal):
    status_code = 403
    code = "proof_needed"
    detail = "First prove that this account is yours."

    def __init__(self, ways: list[str]) -> None:
        super().__init__()
        self.ways = ways

    @property
    def problem_fields(self) -> dict[str, object]:
        return {"ways": self.ways}


class RateLimited(Refusal):
    status_code = 429
    code = "rate_limited"

    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(f"Too many {what}. Try again in {seconds} seconds.")
        self.wait = seconds


class LimitReached(Refusal):
    code = "limit_reached"


class OutOfScope(NotAllowed):
    def __init__(self, scope: str) -> None:
        super().__init__(f"A `{scope}` token cannot do that.")


class Banned(Refusal):
    status_code = 403
    code = "banned"

    def __init__(self, until: datetime | None, reason: str) -> None:
        super().__init__(f"This account is banned until {until:%Y-%m-%d %H:%M} UTC: {reason}")
        self.until, self.reason = until, reason

    @property
    def problem_fields(self) -> dict[str, object]:
        return {"until": time_json(self.until), "reason": self.reason}


class IdentityTaken(Refusal):
    code = "identity_taken"
    detail = "That sign-in belongs to another player."


class ProviderUnavailable(Refusal):
    status_code = 503
    code = "unavailable"
    detail = "The sign-in provider is not answering. Try again."
    wait = 2
