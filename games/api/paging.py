"""Pages of a list, and the cursors that lead from one to the next."""

import re
from typing import Annotated, Any, TypedDict
from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.models.horizon import Horizon
from games.selectors.lists import Place

_HELP = "The `next_cursor` of the page before."
_NOT_A_CURSOR = "Not a cursor from this list."


class PlaceCursor(serializers.CharField):
    def __init__(self) -> None:
        super().__init__(required=False, help_text=_HELP)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        parts = re.fullmatch(
            r"([0-9])_(-?[0-9]{10,13})_([0-9a-f]{32})", super().run_validation(data)
        )
        if parts is None:
            raise serializers.ValidationError(_NOT_A_CURSOR)
        return Place(int(parts[1]), int(parts[2]), UUID(parts[3]))


class HorizonCursor(serializers.CharField):
    def __init__(self) -> None:
        super().__init__(required=False, help_text="The `cursor` of the answer before.")

    def run_validation(self, data: Any = serializers.empty) -> Any:
        cursor = super().run_validation(data)
        if not re.fullmatch(r"[0-9]{1,18}(_[0-9]{1,18})+", cursor):
            raise serializers.ValidationError(_NOT_A_CURSOR)
        server_run, next_id, *running = map(int, cursor.split("_"))
        return Horizon(server_run, next_id, tuple(running))


def horizon_cursor(horizon: Horizon) -> str:
    return "_".join(map(str, (horizon.server_run, horizon.next_id, *horizon.running)))


class NumberCursor(serializers.RegexField):
    def __init__(self) -> None:
        errors = {"invalid": _NOT_A_CURSOR}
        super().__init__("^[0-9]{1,18}$", required=False, help_text=_HELP, error_messages=errors)


def cursor_at(place: Place | None) -> str | None:
    return place and f"{place.rank}_{place.moment}_{place.game_id.hex}"


def page(request: Request, results: list[Any], cursor: str | None) -> Response:
    link = cursor and replace_query_param(request.build_absolute_uri(), "cursor", cursor)
    return Response({"results": results, "next": link, "next_cursor": cursor})


class Paged(TypedDict):
    next: Annotated[str | None, "The address of the next page."]
    next_cursor: Annotated[str | None, "The same, as a value for `cursor`."]


def limit(default: int, most: int) -> serializers.IntegerField:
    return serializers.IntegerField(default=default, min_value=1, max_value=most)
