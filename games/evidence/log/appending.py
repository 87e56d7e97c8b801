"""Adding games to the log. Their ends commit in any order, so one job gives them their numbers."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from games.audit.log import tree
from games.evidence.log import reading
from games.evidence.models import Log, LogEntry, UnloggedGame
from games.store.models import Game

# The scheduler's other jobs wait for one batch.
_BATCH = 500


def waiting(game_id: UUID, seq: int, head: str, ended_at: datetime) -> UnloggedGame:
    entry = tree.entry_of(str(game_id), seq, head)
    return UnloggedGame(game_id=game_id, ended_at=ended_at, entry=entry)


def add_a_batch() -> bool:
    """Do a bounded part of what is to be done, and say whether there may be more."""
    unlocked = Log.objects.filter(pk=reading.the_log().pk).select_for_update(skip_locked=True)
    with transaction.atomic():
        if not (log := unlocked.first()):
            return False
        if not log.has_searched:
            _search_older_games(log)
        # Nothing is numbered until all the older games are found, so that they come first.
        return not log.has_searched or _number_games() == _BATCH


def _search_older_games(log: Log) -> None:
    games = Game.objects.filter(pk__gt=log.searched_to or UUID(int=0)).order_by("pk")
    batch = list(games.values_list("pk", "seq", "head", "updated_at", "status")[:_BATCH])
    found = [
        waiting(game_id, seq, bytes(head).hex(), ended_at)
        for game_id, seq, head, ended_at, status in batch
        if status == "finished"
    ]
    UnloggedGame.objects.bulk_create(found, ignore_conflicts=True)
    log.searched_to, log.has_searched = batch[-1][0] if batch else None, len(batch) < _BATCH
    log.save(update_fields=["searched_to", "has_searched"])


def _number_games() -> int:
    games = list(UnloggedGame.objects.order_by("ended_at", "game_id")[:_BATCH])
    size = reading.size()
    edge = tree.RightEdge(size, reading.hashes(tree.covering(0, size)))
    ids = [it.game_id for it in games]
    # A game whose rows were set back by hand can end twice, and must not hold up the others.
    logged = set(LogEntry.objects.filter(game__in=ids).values_list("game", flat=True))
    LogEntry.objects.bulk_create(
        LogEntry(index=index, game_id=it.game_id, entry=it.entry, hashes=edge.add(bytes(it.entry)))
        for index, it in enumerate((it for it in games if it.game_id not in logged), start=size)
    )
    UnloggedGame.objects.filter(pk__in=ids).delete()
    return len(games)
