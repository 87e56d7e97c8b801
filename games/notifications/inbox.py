"""Writing to players' inboxes, and queueing a push for each of their devices."""

from collections.abc import Iterable

from django.db import transaction

from games.models import sql
from games.models.clock import from_ms
from games.nudges import nudge_pushes
from games.selectors.snapshots import Snapshot
from players.models import Player
from unoserver.database.prepared import as_json, rows

# A player's id, and the type of their notice.
Told = Iterable[tuple[str, str]]


def post(game: Snapshot, told: Told) -> None:
    """For what no move gives rise to. A move's notices are saved with the move."""
    ((deliveries,),) = rows(sql.POST_NOTICES, **notices(game, told))
    push_on_commit(deliveries)


def notices(game: Snapshot, told: Told, mover: str | None = None) -> dict[str, object]:
    """As the SQL takes them. The mover has the news already, in their answer."""
    each = [{"player": player, "type": kind, "read": player == mover} for player, kind in told]
    return {
        "notices": as_json(each),
        "game": game.game.id,
        "seq": game.head.seq,
        "turns_begun": game.table.turns_begun,
        "round": game.table.round,
        "now": from_ms(game.now),
    }


def push_on_commit(deliveries: int) -> None:
    """Queue one task, however many the deliveries. It queues another if it needs help."""
    if deliveries:
        transaction.on_commit(nudge_pushes)


def mark_read(player: Player, ids: Iterable[int]) -> None:
    """By id and not "up to", which would take in a notice that committed late and was not seen."""
    player.notices.filter(pk__in=ids, read=False).update(read=True)
