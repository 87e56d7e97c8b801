"""The one gate of a rolling upgrade: it refuses what the release before could not honor.

That release's *vocabulary* lists each operation that changes something, each field of its body and
each word that a field takes, and each type of move. All else waits for the upgrade's end.
"""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from django.conf import settings
from rest_framework.exceptions import APIException, ValidationError
from rest_framework.request import Request

from unoserver.rest.bodies import body_of
from unoserver.rest.schema_view import whole_schema


class UpgradeUnderWay(APIException):
    status_code = 409
    default_code = "upgrade_under_way"


def require_no_upgrade(what: str) -> None:
    """Refuse something new that no route leads to, such as an action in the admin."""
    if settings.UNO_UPGRADING:
        raise UpgradeUnderWay(f"{what} is not available until the server's upgrade has finished.")


def check_request(operation: str, request: Request) -> None:
    if not settings.UNO_UPGRADING:
        return
    try:
        used = _terms_of_value(operation, body_of(request))
    except ValidationError:
        # The view reports a body that cannot be read, if it reads one.
        used = iter([operation])
    for term in used:
        if term in new_terms():
            require_no_upgrade(f"`{term.partition('.')[2] or term}`")


def check_move(kind: str) -> None:
    """Refuse to store a move that the release before could not replay, whoever makes it."""
    if settings.UNO_UPGRADING and f"move={kind}" not in _earlier_terms():
        require_no_upgrade(f"`{kind}`")


@cache
def _earlier_terms() -> frozenset[str]:
    return frozenset(
        files("unoserver.rest").joinpath("previous_vocabulary.txt").read_text().split()
    )


@cache
def new_terms() -> frozenset[str]:
    return frozenset(vocabulary(whole_schema())) - _earlier_terms()


def vocabulary(schema: dict[str, Any]) -> Iterator[str]:
    """List terms such as `createGame`, `createGame.rules.deck` and `createGame.rules.deck=swap`."""

    def terms(path: str, node: dict[str, Any]) -> Iterator[str]:
        if name := node.get("$ref", "").rpartition("/")[2]:
            node = schema["components"]["schemas"][name]
        for inner in [*node.get("allOf", ()), *([node["items"]] if "items" in node else ())]:
            yield from terms(path, inner)
        yield from (f"{path}={word}" for word in node.get("x-extensible-enum", ()))
        for name, field in node.get("properties", {}).items():
            yield f"{path}.{name}"
            yield from terms(f"{path}.{name}", field)

    for operations in schema["paths"].values():
        for method, operation in operations.items():
            if method != "get":
                yield operation["operationId"]
                for body in operation.get("requestBody", {}).get("content", {}).values():
                    yield from terms(operation["operationId"], body["schema"])


def _terms_of_value(path: str, value: object) -> Iterator[str]:
    # Null and false leave a new feature off, as the release before has it.
    if value is None or value is False:
        return
    yield path
    if isinstance(value, str):
        yield f"{path}={value.strip().lower()}"
    elif isinstance(value, list):
        for item in value:
            yield from _terms_of_value(path, item)
    elif isinstance(value, dict):
        for name, field in value.items():
            yield from _terms_of_value(f"{path}.{name}", field)
