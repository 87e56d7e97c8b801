"""The client's files, under one version that changes when any of them does."""

import gzip
import hashlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parents[1] / "static" / "games"
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml; charset=utf-8",
}


class Asset(NamedTuple):
    media_type: str
    content: bytes
    gzipped: bytes


class Assets(NamedTuple):
    version: str
    by_name: dict[str, Asset]


def current_assets() -> Assets:
    """Give the files, read again if one has changed, so that editing them needs no restart."""
    files = sorted(file for file in FOLDER.rglob("*") if file.suffix in _MEDIA_TYPES)
    return _read(tuple((file, file.stat().st_mtime_ns) for file in files))


# A page asks for over a hundred files, and looking through the folder costs more than sending one.
@lru_cache(maxsize=1)
def assets_of(version: str) -> dict[str, Asset]:
    """Give the files of the current version, or raise `KeyError`."""
    assets = current_assets()
    if version != assets.version:
        raise KeyError(version)
    return assets.by_name


@lru_cache(maxsize=1)
def _read(stamped: tuple[tuple[Path, int], ...]) -> Assets:
    # By content and not by time, so that every machine of a service has the same version.
    digest, by_name = hashlib.sha256(), {}
    for file, _ in stamped:
        name, content = file.relative_to(FOLDER).as_posix(), file.read_bytes()
        digest.update(f"{name} {len(content)} ".encode() + content)
        by_name[name] = Asset(_MEDIA_TYPES[file.suffix], content, gzip.compress(content, mtime=0))
    return Assets(digest.hexdigest()[:12], by_name)
