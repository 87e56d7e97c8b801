"""Finding the database that a backup was made from, which knows what has happened since."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from psycopg.errors import UndefinedTable

from unoserver.failure import Failure
from unoserver.local.archive import About
from unoserver.local.data_folder import DataFolder
from unoserver.local.database import connected, embedded_database

Old = DataFolder | str

_HAS_NOTED = "SELECT true FROM unoserver_backup WHERE made_at = %s"
_BIRTH = "SELECT min(applied) FROM django_migrations"


def named(given: str) -> Old | None:
    if given.strip().lower() == "none":
        return None
    return given if "://" in given else DataFolder.chosen(Path(given))


def look_for(about: About, near: list[Path]) -> DataFolder | None:
    """Look where the data folder was, and beside that and these paths, as it may be renamed."""
    if not about.folder_mark:
        return None
    was, found = Path(about.folder), []
    for parent in {it.parent for it in (was, *near)}:
        with suppress(OSError):
            found += [it for it in parent.iterdir() if _mark_of(it) == about.folder_mark]
    # Of a folder and its copies, the one that was in use last knows most.
    return DataFolder(max(found, key=_last_used)) if found else None


def _mark_of(path: Path) -> str:
    with suppress(Failure, OSError):
        return DataFolder(path).mark
    return ""


def _last_used(path: Path) -> float:
    with suppress(OSError):
        return max(it.stat().st_mtime for it in os.scandir(path / "postgresql/data/pg_wal"))
    return 0


@contextmanager
def opened(old: Old, about: About, restored_url: str) -> Iterator[str]:
    """Give the old database's URL, if its history really goes on from this backup."""
    if isinstance(old, str):
        _check(old, about, restored_url)
        yield old
    else:
        with embedded_database(old) as url:
            _check(url, about, restored_url)
            yield url


def _check(url: str, about: About, restored_url: str) -> None:
    with connected(url) as old, connected(restored_url) as restored, suppress(UndefinedTable):
        is_same = old.execute(_BIRTH).fetchall() == restored.execute(_BIRTH).fetchall()
        # One that was itself restored from an earlier backup has never heard of this one.
        if is_same and (not about.is_noted or old.execute(_HAS_NOTED, [about.made_at]).rowcount):
            return
    raise Failure("this backup was not made from the old database")
