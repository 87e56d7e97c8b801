"""The cursors of the lists of games, notices and changes."""

import re
from typing import Any
from uuid import UUID

from rest_framework import serializers

from games.models.horizon import Horizon
from games.selectors.changes import Cursor
from games.selectors.lists import Place
from unoserver.rest.pages import CURSOR_HELP, NOT_A_CURSOR
from unoserver.rest.pages import Paged as Paged
from unoserver.rest.pages import limit as limit
from unoserver.rest.pages import page as page


class PlaceCursor(serializers.CharField):
    def __init__(self) -> None:
        super().__init__(required=False, help_text=CURSOR_HELP)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        parts = re.fullmatch(
            r"([0-9])_(-?[0-9]{10,13})_([0-9a-f]{32})", super().run_validation(data)
        )
        if parts is None:
            raise serializers.ValidationError(NOT_A_CURSOR)
        return Place(int(parts[1]), int(parts[2]), UUID(parts[3]))


_HORIZON = "[0-9]{1,18}(?:_[0-9]{1,18})+"


class ChangesCursor(serializers.CharField):
    """Reads a horizon, or between pages `SINCE.UNTIL.GAME`, where the first may be empty."""

    def __init__(self) -> None:
        super().__init__(required=False, help_text="The `cursor` of the answer before.")

    def run_validation(self, data: Any = serializers.empty) -> Any:
        cursor = super().run_validation(data)
        if re.fullmatch(_HORIZON, cursor):
            return Cursor(_horizon_in(cursor))
        if parts := re.fullmatch(rf"({_HORIZON})?\.({_HORIZON})\.([0-9a-f]{{32}})", cursor):
            since = _horizon_in(parts[1]) if parts[1] else None
            return Cursor(since, _horizon_in(parts[2]), UUID(parts[3]))
        raise serializers.ValidationError(NOT_A_CURSOR)


def _horizon_in(text: str) -> Horizon:
    server_run, next_id, *running = map(int, text.split("_"))
    return Horizon(server_run, next_id, tuple(running))


def horizon_cursor(horizon: Horizon | None) -> str:
    numbers = (horizon.server_run, horizon.next_id, *horizon.running) if horizon else ()
    return "_".join(map(str, numbers))


def changes_cursor(cursor: Cursor) -> str:
    rest = f".{horizon_cursor(cursor.until)}.{cursor.after.hex}" if cursor.after else ""
    return horizon_cursor(cursor.since) + rest


class NumberCursor(serializers.RegexField):
    def __init__(self) -> None:
        errors = {"invalid": NOT_A_CURSOR}
        super().__init__(
            "^[0-9]{1,18}$", required=False, help_text=CURSOR_HELP, error_messages=errors
        )


def cursor_at(place: Place | None) -> str | None:
    return place and f"{place.rank}_{place.moment}_{place.game_id.hex}"
