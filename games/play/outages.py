"""How much of a game's time passed while no move could be made."""

from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.conf import settings

from unoserver.database import clock
from unoserver.database.prepared import rows

# A heartbeat comes every second. One that is older than this is missing.
HEARTBEAT_MISSING_MS = 2500

# Times when no move could be made in a game, and then the last heartbeat.
_OUTAGES = """
    SELECT 'outage', started_at, ended_at FROM games_outage WHERE ended_at > %(since)s
    UNION ALL SELECT 'stall', started_at, ended_at FROM games_stall
        WHERE game_id = %(game)s AND (ended_at > %(since)s OR ended_at IS NULL)
    UNION ALL SELECT 'heartbeat', at, NULL FROM games_heartbeat
"""


class Lost(NamedTuple):
    """The milliseconds in which no move could be made."""

    total: int
    # Without the brief outages, which are made up for only to a timer that they would have cost.
    at_length: int
    # The last heartbeat. An outage may have begun since.
    known_until: int | None


def is_brief(length: timedelta) -> bool:
    return length.total_seconds() <= settings.UNO_OUTAGE_SECONDS


def time_lost(since: int, now: int, game_id: UUID | None = None) -> Lost | None:
    """Add up the outages after `since`, and the game's stalls. Give None while one goes on."""
    spans, long_spans, heartbeat = [], [], None
    for kind, start, end in rows(_OUTAGES, since=clock.from_ms(since), game=game_id):
        if end:
            spans.append((clock.to_ms(start), clock.to_ms(end)))
            if kind == "stall" or not is_brief(end - start):
                long_spans.append(spans[-1])
        # A heartbeat from the future means that the clock has just been set back.
        elif kind == "stall" or abs(now - (heartbeat := clock.to_ms(start))) > HEARTBEAT_MISSING_MS:
            return None
    return Lost(_covered(spans, since, now), _covered(long_spans, since, now), heartbeat)


def _covered(spans: list[tuple[int, int]], since: int, now: int) -> int:
    covered = 0
    for start, end in sorted(spans):
        # Time that is in two spans is lost only once.
        covered += max(0, min(end, now) - max(start, since))
        since = max(since, end)
    return covered
