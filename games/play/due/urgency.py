"""Which queue a bot's turn belongs in. A reply that a person is waiting for goes first."""

from collections import defaultdict

from django.db.models import Q

from games.engine.setup import MOST_SEATS
from games.engine.table import Table
from games.play.due.tasks import BOTS_TASK, REPLY_TASK
from games.store.snapshots import Snapshot
from unoserver.callers import RecentUse

# Bots' moves that may be counted as urgent lately, shared out among the players who had any.
_URGENT_MOVES, _FEWEST_EACH = 60, 4
# For each number of bots, each player's recent moves by bots at tables with no more than that.
# So the share of a player at a small table does not shrink however many fill large ones.
_recent = defaultdict[int, RecentUse](RecentUse)

# A game is *attended* while one of its people has made their last turn themselves.
ATTENDED = Q(state__seats__contains=[{"state": "playing", "bot": None, "timeouts": 0}])


def _attending(table: Table) -> list[int]:
    seats = table.seats
    return [it for it in table.people if seats[it].state == "playing" and not seats[it].timeouts]


def in_peoples_queue(seen: Snapshot) -> bool:
    """Let a bot move if a person waits whose share covers it, or else pass it on."""
    waiting = [seen.people[seat].id for seat in _attending(seen.table) if seat in seen.people]
    bots = sum(seat.played_by_bot for seat in seen.table.seats)
    covered = [_count_against_share(player, bots) for player in waiting]
    if any(covered):
        return True
    BOTS_TASK.nudge(str(seen.id), str(seen.head.seq))
    return False


def _count_against_share(player: str, bots: int) -> bool:
    """Count a bot's move, and say whether the share covers it, and a move by each of the bots."""
    used, *_ = [_recent[size].add(player) for size in range(bots, MOST_SEATS)]
    return max(used, bots) <= max(_FEWEST_EACH, _URGENT_MOVES // len(_recent[bots]))


def in_timers_queue(seen: Snapshot) -> bool:
    """Pass every bot's turn on, so that no timer waits while a bot thinks."""
    if _attending(seen.table):
        REPLY_TASK.nudge(str(seen.id))
    else:
        BOTS_TASK.nudge(str(seen.id), str(seen.head.seq))
    return False
