"""`backup` and `restore` for a data folder: its database and its keys, in one file."""

import json
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
import zlib
from itertools import islice
from pathlib import Path, PurePath
from typing import IO

from psycopg.conninfo import conninfo_to_dict, make_conninfo

from unoserver.failure import Failure
from unoserver.local.binaries import find_binaries
from unoserver.local.data_folder import DataFolder, open_private
from unoserver.local.database import embedded_database
from unoserver.local.postgres import major_version, running_postgres

_DUMP, _KEYS = "database.dump", "keys.json"
# The keys that a backup keeps, and the form of each.
_KEPT = {
    "UNO_SECRET_KEY": ".+",
    "UNO_SIGNING_KEY": "[0-9a-fA-F]{64}",
    # A backup made by 0.1.0 has none, so it may be empty. Then `serve` makes one.
    "UNO_VAPID_KEY": "([0-9a-fA-F]{64})?",
}
_LARGEST_KEYS = 64 * 1024
# A backup has two, and a few more if it was unpacked and packed again.
_MOST_FILES = 100
# A backup is unpacked in pieces, so only a file with a false header can use up the memory.
_DAMAGE = (
    *(tarfile.TarError, zlib.error, EOFError, MemoryError),
    *(KeyError, ValueError, TypeError, RecursionError),
)


def backup(folder: DataFolder, path: Path) -> None:
    """Write a backup. Its dump is one snapshot of the database, so it is safe during play."""
    if path.exists():
        raise Failure(f"{path} exists already; choose another name")
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with (
            embedded_database(folder) as url,
            tempfile.TemporaryDirectory(dir=path.parent) as parts,
        ):
            with Path(parts, _DUMP).open("wb") as dump:
                # The queue holds only hints, which the sweep makes again.
                _run(
                    folder, "pg_dump", url, "--format=custom", "--exclude-schema=pgmq", stdout=dump
                )
            saved = {"UNO_VAPID_KEY": "", **folder.saved_settings()}
            keys = {name: saved[name] for name in _KEPT}
            Path(parts, _KEYS).write_text(json.dumps(keys))
            with open_private(draft) as file:
                with tarfile.open(fileobj=file, mode="w|") as archive:
                    for name in (_KEYS, _DUMP):
                        archive.add(Path(parts, name), name)
                file.flush()
                os.fsync(file.fileno())
        draft.rename(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise Failure(f"cannot write {path}: {error.strerror}") from None
    print(f"Backed up to {path}. It holds the signing key and every hand, so keep it private.")


def restore(folder: DataFolder, path: Path) -> None:
    if folder.path.is_dir() and any(folder.path.iterdir()):
        raise Failure(f"{folder.path} is not empty; restore into a new folder, with --data-dir")
    with folder.claimed():
        try:
            # Not in the system's temporary folder, which is often held in memory.
            with tempfile.TemporaryFile(dir=folder.path) as dump:
                keys = _unpack(path, dump)
                with running_postgres(folder) as postgres:
                    options = ("--no-owner", "--no-privileges", "--single-transaction")
                    _run(folder, "pg_restore", postgres.url, *options, stdin=dump)
            for name, key in keys.items():
                folder.save(name, key)
        except BaseException:
            # Half a restore would start as an empty server. The folder was empty, so all goes.
            shutil.rmtree(folder.path / "postgresql", ignore_errors=True)
            for file in folder.path.iterdir():
                file.unlink()
            raise
    print(f"Restored into {folder.path}. Start it with: serve --data-dir {folder.path}")


def _unpack(path: Path, dump: IO[bytes]) -> dict[str, str]:
    """Copy the database's dump out of a backup, and give the keys."""
    not_a_backup = Failure(f"{path} is not a whole backup made by `uno-game-server backup`")
    try:
        with tarfile.open(path) as archive:
            files = {
                PurePath(it.name).name: it for it in islice(archive, _MOST_FILES) if it.isfile()
            }
            if files[_KEYS].size > _LARGEST_KEYS:
                raise not_a_backup
            keys_file, dump_file = (archive.extractfile(files[name]) for name in (_KEYS, _DUMP))
            assert keys_file and dump_file
            keys = {"UNO_VAPID_KEY": "", **json.load(keys_file)}
            if not all(re.fullmatch(form, keys[name]) for name, form in _KEPT.items()):
                raise not_a_backup
            shutil.copyfileobj(dump_file, dump)
        dump.seek(0)
        return {name: keys[name] for name in _KEPT if keys[name]}
    except OSError as error:
        raise Failure(f"cannot unpack {path}: {error.strerror or error}") from None
    except _DAMAGE:
        raise not_a_backup from None


def _run(
    folder: DataFolder,
    program: str,
    url: str,
    *options: str,
    stdin: IO[bytes] | None = None,
    stdout: IO[bytes] | None = None,
) -> None:
    address = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    # Not among the arguments, where other users could read it.
    environment = {**os.environ, "PGPASSWORD": address.pop("password")}
    command = [str(find_binaries(major_version(folder)) / program), "-d", make_conninfo(**address)]
    result = subprocess.run(
        [*command, *options],
        env=environment,
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
    )
    if result.returncode:
        raise Failure(result.stderr.partition("\n")[0] or f"{program} failed")
