"""How much of a game's time passed while no move could be made."""

from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.conf import settings

from unoserver.database import clock
from unoserver.database.prepared import rows

# A heartbeat comes every second. One that is older than this is missing.
HEARTBEAT_MISSING_MS = 2500

# Times when no move could be made in any game or in one of these, and then the last heartbeat.
_OUTAGES = """
    SELECT 'outage', NULL, started_at, ended_at FROM games_outage WHERE ended_at > %(since)s
    UNION ALL SELECT 'stall', game_id, started_at, ended_at FROM games_stall
        WHERE game_id = ANY(%(games)s) AND (ended_at > %(since)s OR ended_at IS NULL)
    UNION ALL SELECT 'heartbeat', NULL, at, NULL FROM games_heartbeat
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


class Downtime:
    """The outages after a time, and some games' stalls, read in one statement."""

    def __init__(self, since: int, game_ids: list[UUID]) -> None:
        self._rows = rows(_OUTAGES, since=clock.from_ms(since), games=game_ids)

    def time_lost(self, since: int, now: int, game_id: UUID) -> Lost | None:
        """Add up the outages after `since`, and the game's stalls. Give None while one goes on."""
        spans, long_spans, beat = [], [], None
        for kind, stalled, start, end in self._rows:
            if kind == "stall" and stalled != game_id:
                continue
            if end:
                spans.append((clock.to_ms(start), clock.to_ms(end)))
                if kind == "stall" or not is_brief(end - start):
                    long_spans.append(spans[-1])
            # A heartbeat from the future means that the clock has just been set back.
            elif kind == "stall" or abs(now - (beat := clock.to_ms(start))) > HEARTBEAT_MISSING_MS:
                return None
        return Lost(_covered(spans, since, now), _covered(long_spans, since, now), beat)


def time_lost(since: int, now: int, game_id: UUID) -> Lost | None:
    return Downtime(since, [game_id]).time_lost(since, now, game_id)


def _covered(spans: list[tuple[int, int]], since: int, now: int) -> int:
    covered = 0
    for start, end in sorted(spans):
        # Time that is in two spans is lost only once.
        covered += max(0, min(end, now) - max(start, since))
        since = max(since, end)
    return covered
