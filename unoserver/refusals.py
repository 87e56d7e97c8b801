"""Saying no to a request, with a stable code. The engine uses it too, so it needs no Django."""


class Refusal(Exception):
    """Something that may not be done. `detail` is a sentence that a player could be shown."""

    code: str
    detail: str
    # Most refusals conflict with the state of a game or an account.
    status_code = 409
    # Seconds after which to try again, for `Retry-After`.
    wait: int | None = None

    def __init__(self, detail: str | None = None) -> None:
        if detail:
            self.detail = detail
        super().__init__(self.detail)

    @property
    def problem_fields(self) -> dict[str, object]:
        """What a program is told besides the code and the sentence."""
        return {}


class Invalid(Refusal):
    """Input that is wrong whatever is stored."""

    code = "invalid_request"
    status_code = 400

    def __init__(self, field: str, reason: str) -> None:
        self.field, self.reason = field, reason
        super().__init__(f"{field}: {reason}")

    @property
    def problem_fields(self) -> dict[str, object]:
        return {"errors": {self.field: [self.reason]}}


class NotAllowed(Refusal):
    code = "not_allowed"
    status_code = 403
    detail = "You may not do that."


class NotFound(Refusal):
    code = "not_found"
    status_code = 404
