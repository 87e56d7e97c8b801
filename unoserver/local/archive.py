"""A backup's file: a tar of the database's dump, the keys, a few facts, and their checksums.

Backups of 0.1.0 and 0.2.0 have only the dump and the keys.
"""

import hashlib
import io
import json
import re
import tarfile
import zlib
from datetime import UTC, datetime
from itertools import islice
from pathlib import PurePath
from typing import IO, NamedTuple

from unoserver.failure import Failure

_ABOUT, _SUMS, _KEYS, _DUMP = "about.json", "SHA256SUMS", "keys.json", "database.dump"
_KEY_FORMS = {
    "UNO_SECRET_KEY": ".+",
    "UNO_SIGNING_KEY": "[0-9a-fA-F]{64}",
    # A server may have none. Then `serve` makes one.
    "UNO_VAPID_KEY": "([0-9a-fA-F]{64})?",
}
_LARGEST_TEXT = 64 * 1024
# A backup has four, and a few more if it was unpacked and packed again.
_MOST_FILES = 100
# A backup is unpacked in pieces, so only a file with a false header can use up the memory.
_DAMAGE = (
    *(tarfile.TarError, zlib.error, EOFError, MemoryError, OverflowError),
    *(KeyError, ValueError, TypeError, RecursionError),
)


class About(NamedTuple):
    made_at: datetime
    # The defaults are for a backup that has no checksums, which says none of the rest.
    release: str | None = None
    during_play: bool | None = None
    # Whether the database noted this backup. It cannot before it is migrated.
    is_noted: bool = False
    # The data folder whose database this is, and a mark by which to know it under another name.
    folder: str = ""
    folder_mark: str = ""
    # The keys that were read from the data folder, and not from the environment.
    folders_keys: tuple[str, ...] = tuple(_KEY_FORMS)


def pack(file: IO[bytes], about: About, keys: dict[str, str], dump: IO[bytes]) -> None:
    facts = {**about._asdict(), "made_at": about.made_at.isoformat()}
    parts = {_ABOUT: _as_file(json.dumps(facts)), _KEYS: _as_file(json.dumps(keys)), _DUMP: dump}
    sums = "".join(f"{_sum_of(part)}  {name}\n" for name, part in parts.items())
    with tarfile.open(fileobj=file, mode="w|") as archive:
        for name, part in {_SUMS: _as_file(sums), **parts}.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = part.seek(0, io.SEEK_END), 0o600
            entry.mtime = int(about.made_at.timestamp())
            part.seek(0)
            archive.addfile(entry, part)


def unpack(file: IO[bytes], called: str, dump: IO[bytes]) -> tuple[About, dict[str, str]]:
    """Copy the database's dump out of a backup, check it, and give the rest."""
    try:
        parts, dumped_at = _parts_of(file, dump)
        about = About(dumped_at)
        if _ABOUT in parts or _SUMS in parts:
            listed = re.findall(r"(\w{64}) [ *](\S+)", parts[_SUMS].read().decode())
            sums = {name: its_sum for its_sum, name in listed}
            for name in (_ABOUT, _KEYS, _DUMP):
                if _sum_of(parts[name]) != sums[name]:
                    raise Failure(f"{called} is damaged: its {name} does not match its checksum")
            facts = json.load(parts[_ABOUT])
            # A later release may add facts.
            known = {name: facts[name] for name in About._fields[1:]}
            about = About(datetime.fromisoformat(facts["made_at"]), **known)
        keys = {"UNO_VAPID_KEY": "", **json.load(parts[_KEYS])}
        if not all(re.fullmatch(form, keys[name]) for name, form in _KEY_FORMS.items()):
            raise ValueError
        parts[_DUMP].seek(0)
        return about, {name: keys[name] for name in _KEY_FORMS if keys[name]}
    except _DAMAGE:
        raise Failure(f"{called} is not a whole backup made by `uno-game-server backup`") from None


def _parts_of(file: IO[bytes], dump: IO[bytes]) -> tuple[dict[str, IO[bytes]], datetime]:
    """Read the file once from its start, as it may be a pipe."""
    parts, times = {}, {}
    with tarfile.open(fileobj=file, mode="r|*") as archive:
        for entry in islice(archive, _MOST_FILES):
            name = PurePath(entry.name).name
            if name not in (_ABOUT, _SUMS, _KEYS, _DUMP) or not entry.isfile():
                continue
            if name in parts or (name != _DUMP and entry.size > _LARGEST_TEXT):
                raise ValueError
            parts[name], times[name] = dump if name == _DUMP else io.BytesIO(), entry.mtime
            source = archive.extractfile(entry)
            while source and (piece := source.read(2**16)):
                parts[name].write(piece)
            parts[name].seek(0)
    return parts, datetime.fromtimestamp(times[_DUMP], UTC)


def _as_file(text: str) -> IO[bytes]:
    return io.BytesIO(text.encode())


def _sum_of(part: IO[bytes]) -> str:
    part.seek(0)
    found = hashlib.file_digest(part, "sha256").hexdigest()  # type: ignore[arg-type]
    part.seek(0)
    return found
