"""The games that two players have shared, found without reading all of either's."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet, Sum

from games.results.models import Meeting
from unoserver.database.prepared import rows

_NOTE = """
    INSERT INTO games_meeting (first_id, second_id, ended_as, ended_at, game_id, lead)
    SELECT one.player_id, other.player_id, one.ended_as, one.ended_at, game_id,
        coalesce(sign(other.rated_place - one.rated_place), 0)
    FROM games_seat one JOIN games_seat other USING (game_id)
    WHERE game_id = %(game)s AND one.player_id < other.player_id
"""


def note(game_id: UUID) -> None:
    """Note each pair in a game that is over, once its seats have their results."""
    rows(_NOTE, game=game_id)


def between(one: UUID, other: UUID) -> QuerySet[Meeting]:
    first, second = sorted((one, other))
    return Meeting.objects.filter(first=first, second=second)


def leads_among(ids: Collection[UUID], since: datetime) -> Counter[tuple[str | None, str | None]]:
    """Count, for each two of these players, the first's rated wins less their losses."""
    recent = Meeting.objects.filter(first__in=ids, second__in=ids, ended_at__gte=since)
    summed = recent.exclude(lead=0).values_list("first", "second").annotate(Sum("lead"))
    leads: Counter[tuple[str | None, str | None]] = Counter()
    for first, second, lead in summed:
        leads[str(first), str(second)], leads[str(second), str(first)] = lead, -lead
    return leads
