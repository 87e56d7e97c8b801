"""Every error leaves as `application/problem+json` (RFC 9457), with a stable code."""

import logging
import sys
from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import Error, InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified, JsonResponse
from psycopg.errors import LockNotAvailable, ReadOnlySqlTransaction
from rest_framework import exceptions

from unoserver.logs import cause_of
from unoserver.refusals import Refusal
from unoserver.rest.etags import NotModified

logger = logging.getLogger(__name__)

PROBLEM_JSON = "application/problem+json"


def problem(status: int, code: str, detail: str, **more: object) -> JsonResponse:
    body = {"title": HTTPStatus(status).phrase, "status": status, "code": code, "detail": detail}
    return JsonResponse({**body, **more}, status=status, content_type=PROBLEM_JSON)


def handle_exception(error: Exception, context: Any) -> HttpResponse | None:
    match error:
        case NotModified():
            return HttpResponseNotModified(headers={"ETag": error.etag})
        case Refusal():
            response = problem(error.status_code, error.code, error.detail, **error.problem_fields)
            if error.wait:
                response["Retry-After"] = str(error.wait)
            return response
        case exceptions.ValidationError():
            return _invalid(dict(_by_field(error.detail)))
        case exceptions.NotAuthenticated() | exceptions.AuthenticationFailed():
            response = problem(401, "not_authenticated", str(error.detail))
            response["WWW-Authenticate"] = "Bearer"
            return response
        case exceptions.APIException():
            return problem(error.status_code, error.default_code, str(error.detail))
        case RequestDataTooBig():
            most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            return problem(413, "too_large", f"A request's body may have at most {most} bytes.")
        case OperationalError(__cause__=LockNotAvailable()):
            return unavailable("Something else is holding this up. Try again.")
        case (
            OperationalError()
            | InterfaceError()
            | InternalError(__cause__=ReadOnlySqlTransaction())
        ):
            logger.error("The database is unavailable: %s", cause_of(error))
            return unavailable()
    return None


def _by_field(detail: Any, path: str = "") -> Iterator[tuple[str, list[str]]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _by_field(inner, f"{path}.{name}" if path else str(name))
    else:
        reasons = detail if isinstance(detail, list) else [detail]
        yield path or "body", [str(reason) for reason in reasons]


def _invalid(errors: dict[str, list[str]]) -> JsonResponse:
    detail = " ".join(f"{field}: {reasons[0]}" for field, reasons in errors.items())
    return problem(400, "invalid_request", detail, errors=errors)


def unavailable(detail: str = "The server cannot use its database. Try again.") -> JsonResponse:
    response = problem(503, "unavailable", detail)
    response["Retry-After"] = "1"
    return response


def bad_request(request: HttpRequest, exception: Exception) -> JsonResponse:
    return _invalid({"request": ["Its host or its query string is not acceptable."]})


def wrong_host() -> JsonResponse:
    reason = "Its host is not that of UNO_PUBLIC_URL, nor among UNO_ALLOWED_HOSTS."
    return _invalid({"request": [reason]})


def not_found(request: HttpRequest, exception: Exception) -> JsonResponse:
    return problem(404, "not_found", "There is nothing at this address. /docs lists the routes.")


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it while it handles the exception. A page gets the same 503s as the API."""
    error = sys.exception()
    if isinstance(error, Error) and (response := handle_exception(error, None)):
        return response
    return problem(500, "server_error", "Something went wrong on the server.")
