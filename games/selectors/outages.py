"""How much of a game's time passed while no move could be made."""

from uuid import UUID

from games.models import clock, sql
from unoserver.database.prepared import rows

# A heartbeat comes every second. One that is older than this is missing.
HEARTBEAT_MISSING_MS = 2500


def time_lost(since: int, now: int, game_id: UUID | None = None) -> int | None:
    """Add up the outages after `since`, and the game's stalls. Give None while one goes on."""
    spans = []
    for is_heartbeat, start, end in rows(sql.OUTAGES, since=clock.from_ms(since), game=game_id):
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
