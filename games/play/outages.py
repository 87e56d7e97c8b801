"""How much of a game's time passed while no move could be made."""

from uuid import UUID

from unoserver.database import clock
from unoserver.database.prepared import rows

# A heartbeat comes every second. One that is older than this is missing.
HEARTBEAT_MISSING_MS = 2500

# Times when no move could be made in a game, and then the last heartbeat.
_OUTAGES = """
    SELECT false, started_at, ended_at FROM games_outage WHERE ended_at > %(since)s
    UNION ALL SELECT false, started_at, ended_at FROM games_stall
        WHERE game_id = %(game)s AND (ended_at > %(since)s OR ended_at IS NULL)
    UNION ALL SELECT true, at, NULL FROM games_heartbeat
"""


def time_lost(since: int, now: int, game_id: UUID | None = None) -> int | None:
    """Add up the outages after `since`, and the game's stalls. Give None while one goes on."""
    spans = []
    for is_heartbeat, start, end in rows(_OUTAGES, since=clock.from_ms(since), game=game_id):
        if end:
            spans.append((clock.to_ms(start), clock.to_ms(end)))
        # A heartbeat from the future means that the clock has just been set back.
        elif not is_heartbeat or abs(now - clock.to_ms(start)) > HEARTBEAT_MISSING_MS:
            return None
    lost = 0
    for start, end in sorted(spans):
        # Time that is in two spans is lost only once.
        lost += max(0, min(end, now) - max(start, since))
        since = max(since, end)
    return lost
