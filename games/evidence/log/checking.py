"""The part of `audit` that is about the log."""

from games.audit.history import Discrepancy
from games.audit.log import tree
from games.evidence.log import reading
from games.evidence.models import Log, LogEntry, UnloggedGame
from games.store.snapshots import Snapshot

_BATCH = 10_000


def check_entry_of(game: Snapshot) -> None:
    """Raise `Discrepancy` unless the log has the game's ending, or is yet to be given it."""
    seq = game.head.seq
    if game.table.status != "finished":
        # One statement, so that a game which has ended since it was read is passed over.
        if LogEntry.objects.filter(game=game.id, game__seq=seq).exists():
            raise Discrepancy(seq, "The log has an ending for it, but it has not finished.")
        return
    # In the order in which a game passes through them, so that one on its way is not missed.
    is_due = Log.objects.filter(has_searched=True).exists()
    found = (
        UnloggedGame.objects.filter(game=game.id).first()
        or LogEntry.objects.filter(game=game.id).first()
    )
    if is_due and not found:
        raise Discrepancy(seq, "It has finished, but is not in the log.")
    if found and bytes(found.entry) != tree.entry_of(str(game.id), seq, game.receipt.head):
        raise Discrepancy(seq, "The log has another ending for it.")


def fault_in_tree() -> str | None:
    """Work out the log's hashes again, and say where they first differ from those stored."""
    edge, size = tree.RightEdge(), reading.size()
    stored = LogEntry.objects.order_by("index").values_list("index", "entry", "hashes")
    while edge.size < size:
        for index, entry, hashes in stored.filter(index__gte=edge.size)[:_BATCH]:
            if index != edge.size:
                return f"Entry {edge.size} is missing."
            if edge.add(bytes(entry)) != bytes(hashes):
                return f"The hashes of entry {index} are not those that the entries give."
    return None
