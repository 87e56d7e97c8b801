from datetime import datetime

from rest_framework.exceptions import APIException

from unoserver.rest.times import time_json


class UsernameTaken(APIException):
    status_code = 409
    default_code = "username_taken"
    default_detail = "That name is taken."


class WrongPassword(APIException):
    status_code = 403
    default_code = "not_allowed"
    default_detail = "That needs your present password, as current_password."


class KeyReused(APIException):
    status_code = 422
    default_code = "idempotency_key_reused"
    default_detail = "That Idempotency-Key was already used for another request."


class RateLimited(APIException):
    status_code = 429
    default_code = "rate_limited"

    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(f"Too many {what}. Try again in {seconds} seconds.")
        self.seconds = self.wait = seconds


class LimitReached(APIException):
    status_code = 409
    default_code = "limit_reached"


class OutOfScope(APIException):
    status_code = 403
    default_code = "not_allowed"

    def __init__(self, scope: str) -> None:
        super().__init__(f"A `{scope}` token cannot do that.")


class Banned(Exception):
    status_code = 403
    code = "banned"

    def __init__(self, until: datetime | None, reason: str) -> None:
        self.detail = f"This account is banned until {until:%Y-%m-%d %H:%M} UTC: {reason}"
        self.problem_fields = {"until": time_json(until), "reason": reason}
        super().__init__(self.detail)


class IdentityTaken(APIException):
    status_code = 409
    default_code = "identity_taken"
    default_detail = "That sign-in belongs to another player."


class ProviderUnavailable(APIException):
    status_code = 503
    default_code = "unavailable"
    default_detail = "The sign-in provider is not answering. Try again."
    wait = 2
