"""Lists, a page at a time.

A cursor is the sort key of a page's last row, so rows that come or go between two pages move no
other row from one to the next.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, TypedDict, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from unoserver.database.batches import key_of, later_than
from unoserver.reading import LARGEST

Row = TypeVar("Row", bound=Model)

CURSOR_HELP = "The `next_cursor` of the page before."
NOT_A_CURSOR = "Not a cursor from this list."
_EPOCH, _TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


class Paged(TypedDict):
    next: Annotated[str | None, "The address of the next page."]
    next_cursor: Annotated[str | None, "The same, as a value for `cursor`."]


def limit(default: int, most: int) -> serializers.IntegerField:
    return serializers.IntegerField(default=default, min_value=1, max_value=most)


def page(request: Request, results: Sequence[Any], cursor: str | None) -> Response:
    link = cursor and replace_query_param(request.build_absolute_uri(), "cursor", cursor)
    return Response({"results": results, "next": link, "next_cursor": cursor})


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError
    return number


def _count(text: str) -> int:
    if not 0 <= (number := int(text)) <= LARGEST:
        raise ValueError
    return number


_READERS: dict[type, Callable[[str], object]] = {
    datetime: lambda text: _EPOCH + int(text) * _TICK,
    float: _finite,
    int: _count,
    UUID: UUID,
}


class KeyCursor(serializers.CharField):
    """Reads a sort key whose parts are of these kinds."""

    def __init__(self, *kinds: type) -> None:
        self._kinds = kinds
        super().__init__(required=False, help_text=CURSOR_HELP)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        parts = super().run_validation(data).split("_")
        try:
            return tuple(_READERS[kind](it) for kind, it in zip(self._kinds, parts, strict=True))
        except (ValueError, OverflowError):
            raise serializers.ValidationError(NOT_A_CURSOR) from None


class NumberCursor(serializers.RegexField):
    def __init__(self) -> None:
        errors = {"invalid": NOT_A_CURSOR}
        super().__init__(
            "^[0-9]{1,18}$", required=False, help_text=CURSOR_HELP, error_messages=errors
        )


def cursor_of(*key: object) -> str:
    return "_".join(str((it - _EPOCH) // _TICK if isinstance(it, datetime) else it) for it in key)


def by_key(
    rows: QuerySet[Row], order: Sequence[str], query: Mapping[str, Any]
) -> tuple[list[Row], str | None]:
    """Read the page that the query's `cursor` and `limit` ask for, and the next one's cursor.

    `order` is as for `order_by`, and must tell any two rows apart.
    """
    most = query["limit"]
    if key := query.get("cursor"):
        rows = rows.filter(later_than(key, order))
    found = list(rows.order_by(*order)[: most + 1])
    if len(found) <= most:
        return found, None
    return found[:most], cursor_of(*key_of(found[most - 1], order))
