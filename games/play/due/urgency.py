"""Which queue a bot's turn belongs in. A reply that a person is waiting for goes first."""

from django.db.models import Q

from games.engine.table import Table
from games.play.due.tasks import BOTS_TASK, REPLY_TASK
from games.store.snapshots import Snapshot
from unoserver.callers import RecentUse

# Bots' moves that may be counted as urgent lately, shared out among the players who had any.
_URGENT_MOVES, _FEWEST_EACH = 40, 4
_recent = RecentUse()

# A game is *attended* while one of its people has made their last turn themselves.
ATTENDED = Q(state__seats__contains=[{"state": "playing", "bot": None, "timeouts": 0}])


def _attending(table: Table) -> list[int]:
    seats = table.seats
    return [it for it in table.people if seats[it].state == "playing" and not seats[it].timeouts]


def in_peoples_queue(seen: Snapshot) -> bool:
    """Let a bot move if a person waits who has not had more than their share, or pass it on."""
    waiting = [seen.people[seat].id for seat in _attending(seen.table) if seat in seen.people]
    counts = [_recent.add(player) for player in waiting]
    if counts and min(counts) <= max(_FEWEST_EACH, _URGENT_MOVES // max(1, len(_recent))):
        return True
    BOTS_TASK.nudge(str(seen.id), str(seen.head.seq))
    return False


def in_timers_queue(seen: Snapshot) -> bool:
    """Pass every bot's turn on, so that no timer waits while a bot thinks."""
    if _attending(seen.table):
        REPLY_TASK.nudge(str(seen.id))
    else:
        BOTS_TASK.nudge(str(seen.id), str(seen.head.seq))
    return False
