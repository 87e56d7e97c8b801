"""The log's checkpoint, tiles and proofs, from its committed rows."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.db.models import Max

from games.audit.log import tree
from games.audit.log.checkpoint import LogCheckpoint
from games.audit.log.tiles import Tile, bundle_of
from games.evidence.models import Log, LogEntry
from games.store.signing import signer
from unoserver.database.prepared import rows
from unoserver.refusals import Refusal

_READ_ENTRIES = "SELECT index, entry, hashes FROM games_logentry WHERE index = ANY(%(indexes)s)"


class NotInLog(Refusal):
    code = "not_in_log"
    detail = "The game is not in the log yet. It enters within seconds of its end."


class DamagedLog(Refusal):
    code = "unavailable"
    status_code = 503
    detail = "Rows of the log are missing. `uno-game-server audit` names the first."


class Proof(NamedTuple):
    position: int
    checkpoint: str
    hashes: list[bytes]


def the_log() -> Log:
    return Log.objects.get_or_create(pk=1)[0]


def size() -> int:
    last: int = LogEntry.objects.aggregate(last=Max("index", default=-1))["last"]
    return last + 1


def hashes(nodes: Sequence[tree.Node]) -> list[bytes]:
    """Read each node's hash from the row of its last entry. One that a row lacks is empty."""
    stored = zip(nodes, _rows_of(nodes), strict=True)
    return [b"".join(tree.split(row[1])[node.height : node.height + 1]) for node, row in stored]


def signed_checkpoint(entries: int) -> str:
    """Sign the log as it was at a size. It is read from rows that are committed."""
    checkpoint = LogCheckpoint(the_log().origin, entries, tree.root_of(entries, hashes))
    return checkpoint.signed_by(signer())


def content_of(tile: Tile) -> bytes | None:
    """Give a tile's bytes, or None if the log has not grown so far."""
    nodes = tile.nodes
    if nodes[-1].last_entry >= size():
        return None
    if tile.level is None:
        return bundle_of(entry for entry, _ in _rows_of(nodes))
    return b"".join(hashes(nodes))


def proof_for(game_id: UUID) -> Proof:
    index = LogEntry.objects.filter(game=game_id).values_list("index", flat=True).first()
    if index is None:
        raise NotInLog
    entries = size()
    return Proof(index, signed_checkpoint(entries), tree.inclusion_proof(index, entries, hashes))


def _rows_of(nodes: Sequence[tree.Node]) -> list[tuple[bytes, bytes]]:
    indexes = [node.last_entry for node in nodes]
    found = {row[0]: (row[1], row[2]) for row in rows(_READ_ENTRIES, indexes=indexes)}
    if len(found) < len(set(indexes)):
        raise DamagedLog
    return [found[index] for index in indexes]
