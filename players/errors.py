from rest_framework.exceptions import APIException


class UsernameTaken(APIException):
    status_code = 409
    default_code = "username_taken"
    default_detail = "That name is taken."


class WrongPassword(APIException):
    status_code = 403
    default_code = "not_allowed"
    default_detail = "To change your password, send the present one as current_password."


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
