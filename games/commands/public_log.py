"""Reading a server's public log over HTTP, for `verify` and `watch-log`."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from importlib.metadata import version

import httpx

from games.audit.files import Unreadable
from games.audit.log.checkpoint import read_checkpoint, signer_of
from games.audit.log.tiles import FULL, BrokenLog, Tile, TiledLog
from games.audit.receipts import PublicKey
from games.commands.addresses import may_use_proxy, server_at

_LONGEST_ANSWER = 2**17
_TRIES = 4
# A game that has only just ended is in the log by then.
SETTLING_SECONDS = 3.0


class NoLog(Exception):
    """The log cannot be read, so nothing can be said of it. The message gives the cause."""


class PublicLog:
    def __init__(self, http: httpx.Client, keys: Collection[PublicKey]) -> None:
        self._http, self._keys = http, keys

    def signed_checkpoint(self) -> tuple[str, PublicKey]:
        """Fetch the present checkpoint's note, and say which key signed it."""
        if (answer := self._get("checkpoint")) is None:
            raise NoLog(f"there is no log at {self._http.base_url}")
        note = answer.decode(errors="replace")
        try:
            return note, signer_of(note, self._keys)
        except Unreadable as error:
            raise NoLog(f"cannot use {self._http.base_url}checkpoint: {error}") from None

    def as_of(self, note: str) -> TiledLog:
        return TiledLog(read_checkpoint(note), self._tile)

    def _tile(self, tile: Tile) -> bytes:
        if (content := self._get(tile.path)) is None:
            raise BrokenLog(f"it has no {tile.path}")
        return content

    def _get(self, path: str) -> bytes | None:
        """Fetch a file, or give None if there is none."""
        for tries in range(_TRIES):
            time.sleep(tries)
            try:
                with self._http.stream("GET", path) as answer:
                    if answer.status_code in (200, 404):
                        return _body_of(answer) if answer.is_success else None
            except httpx.HTTPError as error:
                raise NoLog(f"cannot reach {self._http.base_url}: {error}") from None
            if answer.status_code not in (429, 503):
                break
        raise NoLog(f"{answer.url} answered {answer.status_code}")


def _body_of(answer: httpx.Response) -> bytes:
    body = b""
    for piece in answer.iter_bytes():
        if len(body := body + piece) > _LONGEST_ANSWER:
            raise NoLog(f"{answer.url} is too long to be a part of a log")
    return body


@contextmanager
def public_log(url: str, keys: Collection[PublicKey]) -> Iterator[PublicLog]:
    """Open the log at a server's address, or at that of its log, its checkpoint or its API."""
    try:
        server = server_at(url)
    except ValueError:
        raise NoLog(f"a log's address is like https://host/log, not {url!r}") from None
    with httpx.Client(
        base_url=f"{server}/log/",
        headers={"User-Agent": f"uno-game-server/{version('uno-game-server')}"},
        timeout=30,
        trust_env=may_use_proxy(server),
    ) as http:
        yield PublicLog(http, keys)


class Search:
    """Finds entries in a log. It reads from the newest back, and only as far as it has to."""

    def __init__(self, log: PublicLog) -> None:
        self._log, self._indexes = log, dict[bytes, int]()
        self._tiled = log.as_of(log.signed_checkpoint()[0])
        self._unread = self._bundles_from(0)
        self._found: set[bytes] = set()
        self._is_worth_waiting = True

    def index_of(self, entry: bytes) -> int | None:
        if (index := self._look_for(entry)) is None and self._is_worth_waiting:
            time.sleep(SETTLING_SECONDS)
            self._catch_up()
            index = self._look_for(entry)
            self._is_worth_waiting = index is not None
        if index is not None:
            self._found.add(entry)
        return index

    def passed_over(self) -> list[int]:
        """List the entries between the first and the last that were found, but never asked for."""
        found = [self._indexes[entry] for entry in self._found]
        between = range(min(found, default=0), max(found, default=0))
        return sorted(
            index
            for entry, index in self._indexes.items()
            if index in between and entry not in self._found
        )

    def _look_for(self, entry: bytes) -> int | None:
        while entry not in self._indexes and self._unread:
            self._read(self._unread.pop())
        return self._indexes.get(entry)

    def _catch_up(self) -> None:
        before = self._tiled.checkpoint
        self._tiled = self._log.as_of(self._log.signed_checkpoint()[0])
        if not self._tiled.extends(before):
            raise BrokenLog("it was rewritten while it was being read")
        for number in self._bundles_from(before.size):
            self._read(number)

    def _bundles_from(self, index: int) -> list[int]:
        return list(range(index // FULL, -(-self._tiled.checkpoint.size // FULL)))

    def _read(self, bundle: int) -> None:
        for index, entry in enumerate(self._tiled.entries(bundle), start=bundle * FULL):
            self._indexes[entry] = index
