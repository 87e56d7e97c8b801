"""The log's entries, and the Merkle tree of RFC 6962 over them."""

from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple

from games.audit.hashing import digest

HASH_BYTES = 32


class Node(NamedTuple):
    """The subtree over `2**height` entries, which has `number` such subtrees to its left."""

    height: int
    number: int

    @property
    def last_entry(self) -> int:
        return ((self.number + 1) << self.height) - 1


# It gives the hash of each node. The server has them in rows, and a client in tiles.
Hashes = Callable[[Sequence[Node]], list[bytes]]


def entry_of(game: str, seq: int, head: str) -> bytes:
    return digest("log", {"game": game, "seq": seq, "head": head})


def leaf_hash(entry: bytes) -> bytes:
    return sha256(b"\x00" + entry).digest()


def parent_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()


def split(hashes: bytes) -> list[bytes]:
    return [hashes[at : at + HASH_BYTES] for at in range(0, len(hashes), HASH_BYTES)]


def covering(start: int, end: int) -> list[Node]:
    """List the fewest nodes, from the left, over a range of entries that is a subtree."""
    nodes = []
    while start < end:
        height = (end - start).bit_length() - 1
        nodes.append(Node(height, start >> height))
        start += 1 << height
    return nodes


def joined(hashes: Sequence[bytes]) -> bytes:
    """Give the hash of a range, from those of the nodes that cover it."""
    whole = hashes[-1] if hashes else sha256().digest()
    for left in reversed(hashes[:-1]):
        whole = parent_hash(left, whole)
    return whole


def root_of(size: int, hashes: Hashes) -> bytes:
    return joined(hashes(covering(0, size)))


def inclusion_proof(index: int, size: int, hashes: Hashes) -> list[bytes]:
    """List the hashes beside the way from an entry up to the root."""
    beside = []
    for height in range((size - 1).bit_length()):
        start = ((index >> height) ^ 1) << height
        if start < size:
            beside.append(covering(start, min(start + (1 << height), size)))
    nodes = [node for subtree in beside for node in subtree]
    found = dict(zip(nodes, hashes(nodes), strict=True))
    return [joined([found[node] for node in subtree]) for subtree in beside]


class RightEdge:
    """All that has to be known of a tree to add to it."""

    def __init__(self, size: int = 0, covering_hashes: Iterable[bytes] = ()) -> None:
        self.size, self._hashes = size, list(covering_hashes)

    def add(self, entry: bytes) -> bytes:
        """Add an entry, and give the hashes of the nodes that end with it, from its leaf up."""
        completed = [leaf_hash(entry)]
        self.size += 1
        while self.size % (1 << len(completed)) == 0:
            completed.append(parent_hash(self._hashes.pop(), completed[-1]))
        self._hashes.append(completed[-1])
        return b"".join(completed)
