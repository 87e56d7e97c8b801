"""Writing to players' inboxes, and queueing a push for each of their devices."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import F

from games.engine.words import UNFINISHED
from games.models import sql
from games.models.clock import from_ms
from games.notifications.notices import ASKING, still_true
from games.nudges import nudge_pushes
from games.selectors.lists import open_invitations
from games.selectors.snapshots import Snapshot, load_many
from players.models import Player
from unoserver.database.prepared import as_json, rows

# A player's id, and the type of their notice.
Told = Iterable[tuple[str, str]]

_MOST_SETTLED = 2000


def post(game: Snapshot, told: Told) -> None:
    """For what no move gives rise to. A move's notices are saved with the move."""
    ((deliveries,),) = rows(sql.POST_NOTICES, **notices(game, told))
    push_on_commit(deliveries)


def notices(game: Snapshot, told: Told, mover: str | None = None) -> dict[str, object]:
    """Put notices as the SQL takes them. The mover's are read, as their answer has the news."""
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
    """Mark these notices as read. "Up to" an id would take in one that committed late, unseen."""
    player.notices.filter(pk__in=ids, read=False).update(read=True)


def settle(player: Player, at_hand: Iterable[Snapshot] = ()) -> None:
    """Mark as read the notices that ask for what is done, or can no longer be done.

    It runs when the inbox is read, so that it costs a move nothing. Games `at_hand` are not read
    again.
    """
    asking = player.notices.filter(read=False, type__in=ASKING).annotate(status=F("game__status"))
    if not (newest := list(asking.order_by("-pk")[:_MOST_SETTLED])):
        return
    running = {it.game_id for it in newest if it.status in UNFINISHED}
    games = {it.game.id: it for it in at_hand}
    # A notice that is newer than a game at hand must not be judged by it.
    behind = {
        it.game_id
        for it in newest
        if it.game_id not in games or it.seq > games[it.game_id].head.seq
    }
    games.update((it.game.id, it) for it in load_many(list(running & behind)))
    invited = set(open_invitations(player).values_list("pk", flat=True))
    settled, asked = [], set()
    for notice in newest:
        # There is none if a later release made it, and then that is left to judge.
        game = games.get(notice.game_id)
        if (
            notice.game_id not in running
            or (notice.game_id, notice.type) in asked
            or (notice.type == "invited" and notice.game_id not in invited)
            or (game and not still_true(notice, game.table, game.seat_of(player)))
        ):
            settled.append(notice.pk)
        asked.add((notice.game_id, notice.type))
    mark_read(player, settled)
