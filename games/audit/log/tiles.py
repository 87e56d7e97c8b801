"""The log as files of 256 hashes or entries, and reading one that is not trusted."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from games.audit.log import tree
from games.audit.log.checkpoint import LogCheckpoint
from games.audit.log.tree import HASH_BYTES, Node

HEIGHT = 8
FULL = 1 << HEIGHT
# Each entry of a bundle follows its length.
_LENGTH = HASH_BYTES.to_bytes(2)
_PATH = re.compile(
    r"tile/(entries|[0-7])/((?:x[0-9]{3}/){0,5}[0-9]{3})(?:\.p/([0-9]{1,3}))?",
)


class Tile(NamedTuple):
    # None for a bundle of entries.
    level: int | None
    number: int
    width: int

    @property
    def path(self) -> str:
        *thousands, last = (group.zfill(3) for group in f"{self.number:,}".split(","))
        number = "".join(f"x{group}/" for group in thousands) + last
        partial = "" if self.width == FULL else f".p/{self.width}"
        return f"tile/{'entries' if self.level is None else self.level}/{number}{partial}"

    @property
    def nodes(self) -> list[Node]:
        height = HEIGHT * (self.level or 0)
        return [Node(height, self.number * FULL + place) for place in range(self.width)]


def tile_at(path: str) -> Tile | None:
    """Read a tile's path, of which each tile has exactly one."""
    if not (parts := _PATH.fullmatch(path)):
        return None
    level, number, width = parts.groups(str(FULL))
    tile = Tile(
        None if level == "entries" else int(level), int(re.sub("[x/]", "", number)), int(width)
    )
    return tile if 0 < tile.width <= FULL and tile.path == path else None


def bundle_of(entries: Iterable[bytes]) -> bytes:
    return b"".join(len(entry).to_bytes(2) + entry for entry in entries)


class BrokenLog(Exception):
    """What the log serves is not what its checkpoint was signed for."""


class TiledLog:
    """A log as of one checkpoint. Nothing is read from it that the signed root does not cover."""

    def __init__(self, checkpoint: LogCheckpoint, fetch: Callable[[Tile], bytes]) -> None:
        self.checkpoint, self._fetch = checkpoint, fetch
        self._tiles: dict[Tile, list[bytes]] = {}
        # The root is made from every hash of the partial tiles, so this checks them all.
        if tree.root_of(checkpoint.size, self._hashes) != checkpoint.root:
            raise BrokenLog("its tiles do not give its checkpoint's root")

    def extends(self, earlier: LogCheckpoint) -> bool:
        return (
            earlier.origin == self.checkpoint.origin
            and earlier.size <= self.checkpoint.size
            and tree.root_of(earlier.size, self._hashes) == earlier.root
        )

    def entries(self, bundle_number: int) -> list[bytes]:
        leaves = self._tile(0, bundle_number)
        bundle = self._fetch(tile := leaves._replace(level=None))
        step = len(_LENGTH) + HASH_BYTES
        entries = [bundle[at + len(_LENGTH) : at + step] for at in range(0, len(bundle), step)]
        hashes = [tree.leaf_hash(entry) for entry in entries]
        is_covered = (
            self._fits_above(leaves, hashes) if tile.width == FULL else hashes == self._read(leaves)
        )
        if not is_covered or bundle != bundle_of(entries):
            raise BrokenLog(f"{tile.path} is not what its checkpoint covers")
        return entries

    def _hashes(self, nodes: Sequence[Node]) -> list[bytes]:
        found = []
        for height, number in nodes:
            level, within = divmod(height, HEIGHT)
            tile, first = divmod(number << within, FULL)
            found.append(
                _top_of(self._read(self._tile(level, tile))[first : first + (1 << within)])
            )
        return found

    def _tile(self, level: int, number: int) -> Tile:
        at_level = self.checkpoint.size >> (HEIGHT * level)
        return Tile(level, number, min(FULL, at_level - number * FULL))

    def _read(self, tile: Tile) -> list[bytes]:
        if tile not in self._tiles:
            hashes = tree.split(content := self._fetch(tile))
            is_whole = len(content) == tile.width * HASH_BYTES
            if not is_whole or (tile.width == FULL and not self._fits_above(tile, hashes)):
                raise BrokenLog(f"{tile.path} is not what its checkpoint covers")
            self._tiles[tile] = hashes
        return self._tiles[tile]

    def _fits_above(self, full: Tile, hashes: list[bytes]) -> bool:
        above = Node(HEIGHT * ((full.level or 0) + 1), full.number)
        return len(hashes) == FULL and [_top_of(hashes)] == self._hashes([above])


def _top_of(hashes: list[bytes]) -> bytes:
    """Give the hash over a row of nodes, whose length is a power of two."""
    while len(hashes) > 1:
        hashes = list(map(tree.parent_hash, hashes[::2], hashes[1::2]))
    return hashes[0]
