"""The query and the cursor of a list of games."""

import re
from datetime import date
from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.response import Response

from games.store.answers import GameJson, my_game_json
from games.store.lists import Page, Place
from unoserver.rest import pages
from unoserver.rest.pages import CURSOR_HELP, NOT_A_CURSOR
from unoserver.rest.queries import Query
from unoserver.rest.requests import Request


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


def cursor_at(place: Place | None) -> str | None:
    return place and f"{place.rank}_{place.moment}_{place.game_id.hex}"


class GamesQuery(Query):
    cursor = PlaceCursor()
    limit = pages.limit(20, 100)


class DaysQuery(Query):
    since = serializers.DateField(required=False, help_text="Finished on or after this day, UTC.")
    until = serializers.DateField(required=False, help_text="Finished on or before this day, UTC.")

    def validate(self, days: dict[str, date]) -> dict[str, date]:
        if days.get("since", date.min) > days.get("until", date.max):
            raise serializers.ValidationError({"until": "Must not be before `since`."})
        return days


class GamePageJson(pages.Paged):
    results: list[GameJson]


def games_page(request: Request, found: Page) -> Response:
    games = [my_game_json(request, game) for game in found.games]
    return pages.page(request, games, cursor_at(found.after))
