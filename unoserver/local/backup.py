"""`backup`: the database in use and the keys in force, in one file."""

import gzip
import os
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any

import psycopg

from unoserver import keys
from unoserver.failure import Failure
from unoserver.local import archive, dumps
from unoserver.local.data_folder import DataFolder, open_private
from unoserver.local.database import connected, direct_url, given_url

_TIME = "%Y-%m-%dT%H%M%SZ"
_NOTE = """
    INSERT INTO unoserver_backup VALUES (%s, %s)
    ON CONFLICT (made_at) DO UPDATE SET finished = excluded.finished
"""


def backup(folder: DataFolder, path: str, keep: int | None) -> None:
    target = Path(path)
    is_folder = path != "-" and (target.is_dir() or path.endswith("/") or keep is not None)
    if keep and (not is_folder or target.is_file() or target.suffix in (".tar", ".gz", ".tgz")):
        raise Failure("--keep is for a folder of backups, and this is not one")
    if path == "-" and sys.stdout.isatty():
        raise Failure("a backup is not text; send it to a file or a pipe")
    if path != "-" and not is_folder and target.exists():
        raise Failure(f"{path} exists already; choose another name")

    with direct_url(folder) as url:
        with connected(url) as database:
            if wrong := " and ".join(keys.not_in_force(database)):
                raise Failure(
                    f"the server uses another {wrong} than this command has; give it the "
                    "server's settings, or restart the server if you have just changed them"
                )
        if path == "-":
            with _writing("standard output"):
                spare = folder.path if folder.path.is_dir() else None
                with _prepared(url, spare, played_on=False) as pack:
                    pack(sys.stdout.buffer)
                    sys.stdout.flush()
        elif is_folder:
            target = write_in(target, "uno", url)
            for old in kept_in(target.parent, "uno")[:-keep] if keep else ():
                old.unlink(missing_ok=True)
        else:
            _write(target, url, played_on=False)
    where = "standard output" if path == "-" else target
    print(
        f"Backed up to {where}. It holds the keys and every hand, so keep it private.",
        file=sys.stderr if path == "-" else sys.stdout,
    )


def write_in(folder: Path, kind: str, url: str, played_on: bool = False) -> Path:
    """Write a backup that is named by the time. `played_on` says that the server is starting."""
    with _writing(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    while (path := folder / f"{kind}-{datetime.now(UTC):{_TIME}}.tar").exists():
        time.sleep(0.1)
    _write(path, url, played_on)
    return path


def kept_in(folder: Path, kind: str) -> list[Path]:
    """List what `write_in` has written there, the oldest first."""
    form = re.compile(rf"{kind}-\d{{4}}-\d\d-\d\dT\d{{6}}Z\.tar")
    return sorted(it for it in folder.glob("*.tar") if form.fullmatch(it.name))


def time_of(kept: Path) -> datetime:
    return datetime.fromisoformat(kept.stem[-len("2027-01-31T120000Z") :])


def _write(path: Path, url: str, played_on: bool) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    with _writing(path), ExitStack() as stack:
        pack = stack.enter_context(_prepared(url, path.parent, played_on))
        file = stack.enter_context(open_private(draft))
        stack.callback(draft.unlink, missing_ok=True)
        if path.suffix.lower() in (".gz", ".tgz"):
            # The dump is compressed already, so more effort would gain nothing.
            with gzip.GzipFile("", "wb", 1, file) as compressing:
                pack(compressing)
        else:
            pack(file)
        file.flush()
        os.fsync(file.fileno())
        draft.rename(path)


@contextmanager
def _writing(what: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure(f"cannot write {what}: {error.strerror}") from None


@contextmanager
def _prepared(url: str, spare: Path | None, played_on: bool) -> Iterator[Any]:
    """Dump the database, and give a function that packs the backup into a file.

    The dump waits in `spare`, since the system's temporary folder is often held in memory.
    """
    at_hand, folder = keys.at_hand(), DataFolder.chosen()
    with connected(url) as database, tempfile.TemporaryFile(dir=spare) as dump:
        ((made_at,),) = database.execute("SELECT now()")
        played_on |= keys.is_serving(database)
        is_noted = _note(database, made_at, finished=False)
        dumps.dump(url, database, dump)
        about = archive.About(
            made_at.astimezone(UTC),
            version("uno-game-server"),
            played_on or keys.is_serving(database),
            is_noted,
            *(("", "") if given_url() else (str(folder.path), folder.mark)),
            folders_keys=tuple(name for name, key in at_hand.items() if key.folder),
        )

        def pack(file: IO[bytes]) -> None:
            archive.pack(file, about, {name: key.value for name, key in at_hand.items()}, dump)

        yield pack
        _note(database, made_at, finished=True)


def _note(database: psycopg.Connection[Any], made_at: datetime, finished: bool) -> bool:
    # A database that is not yet migrated, is full or is a replica can still be backed up.
    with suppress(psycopg.Error):
        database.execute(_NOTE, [made_at, finished])
        return True
    return False
