"""Query strings."""

from datetime import date

from rest_framework import serializers

from games.api.paging import HorizonCursor, NumberCursor, PlaceCursor
from games.engine.reading import LARGEST
from games.engine.setup import MOST_SEATS
from games.models.game import STATUSES
from unoserver.rest.queries import Choice, Query, Words


def _limit(default: int, most: int) -> serializers.IntegerField:
    return serializers.IntegerField(default=default, min_value=1, max_value=most)


def _wait() -> serializers.IntegerField:
    about = "If there is nothing new, seconds to wait for something."
    return serializers.IntegerField(default=0, min_value=0, max_value=30, help_text=about)


class GamesQuery(Query):
    cursor = PlaceCursor()
    limit = _limit(20, 100)


class LobbyQuery(GamesQuery):
    seats = serializers.IntegerField(required=False, min_value=2, max_value=MOST_SEATS)
    min_turn_seconds = serializers.IntegerField(required=False, min_value=0, max_value=LARGEST)
    max_turn_seconds = serializers.IntegerField(required=False, min_value=1, max_value=LARGEST)


class ChangesQuery(Query):
    cursor = HorizonCursor()
    wait = _wait()


class InboxQuery(Query):
    cursor = NumberCursor()
    limit = _limit(50, 200)
    unread = serializers.BooleanField(required=False)


class LeaderboardQuery(Query):
    cursor = NumberCursor()
    limit = _limit(50, 100)


class MyGamesQuery(GamesQuery):
    status = Choice(STATUSES, required=False)
    my_turn = serializers.BooleanField(required=False)


class MovesQuery(Query):
    cursor = NumberCursor()
    limit = _limit(100, 1000)


class EventsQuery(Query):
    after = serializers.IntegerField(
        default=-1, min_value=-1, max_value=LARGEST, help_text="The last `seq` that you have."
    )
    limit = _limit(200, 1000)
    wait = _wait()
    include = Words(
        ["game", "proof"],
        required=False,
        help_text="`game` adds the Game at `seq`, and `proof` what each event's hash covers. "
        "For both, send `game,proof`.",
    )


class ReplayQuery(Query):
    seq = serializers.IntegerField(
        required=False, min_value=0, max_value=LARGEST, help_text="By default the latest event."
    )
    include = Choice(["hands"], required=False, help_text="Every hand, once the game is over.")


class RecordsQuery(Query):
    since = serializers.DateField(required=False, help_text="Finished on or after this day, UTC.")
    until = serializers.DateField(required=False, help_text="Finished on or before this day, UTC.")

    def validate(self, days: dict[str, date]) -> dict[str, date]:
        if days.get("since", date.min) > days.get("until", date.max):
            raise serializers.ValidationError({"until": "Must not be before `since`."})
        return days
