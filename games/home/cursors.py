"""The cursor of a player's changes, as text."""

import re
from typing import Any
from uuid import UUID

from rest_framework import serializers

from games.home.changes import Cursor
from games.home.horizon import Horizon
from unoserver.rest.pages import NOT_A_CURSOR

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
