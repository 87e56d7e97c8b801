"""One JSON object to a line, with the id of the request that it belongs to."""

import json
import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
# The kinds of PostgreSQL's errors that are about the server, and so quote no value.
_ABOUT_THE_SERVER = ("08", "25", "28", "3D", "53", "55", "57", "58")


def cause_of(error: BaseException) -> str:
    """Say in a line what went wrong, but never in words that may quote a row or a parameter."""
    for it in (error, error.__cause__):
        if (state := getattr(it, "sqlstate", None)) and not state.startswith(_ABOUT_THE_SERVER):
            return type(it).__name__
    # Each library that we connect with has its own class of one of these names.
    kinds = {it.__name__ for it in type(error).__mro__}
    if kinds & {"OSError", "OperationalError", "InterfaceError", "InternalError", "RedisError"}:
        return str(error).partition("\n")[0].rstrip(".") or type(error).__name__
    return type(error).__name__


def route_of(request: Any) -> str | None:
    """Name a request by its route. Its path may hold a code."""
    match = getattr(request, "resolver_match", None)
    return str(match.route) if match else None


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            "request_id": request_id.get(),
            **getattr(record, "facts", {}),
        }
        if request := getattr(record, "request", None):
            # Django's own message ends with the path. Only its reason for a 403 is worth keeping.
            is_csrf = record.name == "django.security.csrf"
            reason = line["message"].partition("): /")[0] + ")" if is_csrf else "A request failed."
            status = getattr(record, "status_code", None)
            line |= {"message": reason, "route": route_of(request), "status": status}
        if record.exc_info and record.exc_info[1]:
            # Never the exception's own text: it may quote a row, with a hand or a seed in it.
            line["error"] = type(record.exc_info[1]).__name__
            frames = traceback.extract_tb(record.exc_info[2])
            line["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps(line)
