"""`restore`: a backup, put into an empty data folder or database, and made safe to serve."""

import logging
import os
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

import environ
from django.conf import settings
from django.db import DatabaseError, connections

from unoserver import features
from unoserver.failure import Failure
from unoserver.local import archive, dumps, old_database
from unoserver.local.data_folder import DataFolder
from unoserver.local.database import connected, given_url, migrate
from unoserver.local.old_database import Old
from unoserver.local.postgres import running_postgres
from unoserver.restoring import OLD, Restoration, catching_up, restored
from unoserver.roles import check_settings, set_up_django

_HAS_TABLES = "SELECT FROM pg_tables WHERE schemaname = current_schema() LIMIT 1"


def restore(folder: DataFolder, path: str, old_name: str | None) -> None:
    if folder.path.is_dir() and any(folder.path.iterdir()):
        raise Failure(f"{folder.path} is not empty; rename it, or name a new one with --data-dir")
    usual, os.environ["UNO_DATA_DIR"] = DataFolder.chosen(), str(folder.path)
    check_settings()
    where = "the database of DATABASE_URL" if given_url() else folder.path
    with folder.claimed(), _whole_or_not_at_all(folder), ExitStack() as stack:
        # Not in the system's temporary folder, which is often held in memory.
        dump = stack.enter_context(tempfile.TemporaryFile(dir=folder.path))
        about, keys = _unpack(path, dump)
        url = stack.enter_context(_empty_database(folder))
        with connected(url) as database:
            dumps.load(url, database, dump)

        if old_name:
            old = old_database.named(old_name)
        else:
            # The last is the data folder, if this is one of the backups that `serve` keeps there.
            near = [folder.path, usual.path, Path(path).absolute().parent.parent]
            old = old_database.look_for(about, near)
        try:
            old_url = stack.enter_context(old_database.opened(old, about, url)) if old else None
        except Failure as failure:
            raise Failure(f"{failure}; to restore without it, pass --old none") from None
        restoration = Restoration(about.made_at, about.during_play, bool(old_url))
        _keep_keys(folder, keys, about, old, restoration)
        stack.callback(connections.close_all)
        _make_safe(url, old_url, restoration)
        _report(restoration, about, old)
    print(f"Restored into {where}. Start it with: serve --data-dir {shlex.quote(str(folder.path))}")


@contextmanager
def _whole_or_not_at_all(folder: DataFolder) -> Iterator[None]:
    """Half a restore would start as an empty server, or as one that is not safe."""
    folder.unfinished_restore.touch()
    try:
        yield
    except BaseException:
        # The folder was empty, so all goes.
        shutil.rmtree(folder.path / "postgresql", ignore_errors=True)
        for file in folder.path.iterdir():
            file.unlink()
        raise
    folder.unfinished_restore.unlink()


def _unpack(path: str, dump: IO[bytes]) -> tuple[archive.About, dict[str, str]]:
    try:
        if path == "-":
            return archive.unpack(sys.stdin.buffer, "standard input", dump)
        with Path(path).open("rb") as file:
            return archive.unpack(file, path, dump)
    except OSError as error:
        raise Failure(f"cannot unpack {path}: {error.strerror or error}") from None


@contextmanager
def _empty_database(folder: DataFolder) -> Iterator[str]:
    if not (url := given_url()):
        with running_postgres(folder) as postgres:
            folder.save("DATABASE_URL", postgres.url)
            yield postgres.url
        return
    with connected(url) as database:
        if database.execute(_HAS_TABLES).rowcount:
            raise Failure(
                "the database of DATABASE_URL is not empty; name a new one, "
                "or unset it to restore into the data folder"
            )
    try:
        yield url
    except Failure as failure:
        raise Failure(f"{failure}. Drop the new database, which may be half restored") from None


def _keep_keys(
    folder: DataFolder,
    keys: dict[str, str],
    about: archive.About,
    old: Old | None,
    restoration: Restoration,
) -> None:
    """Save the backup's keys, or the old data folder's where those have replaced them."""
    since = old.saved_settings() if isinstance(old, DataFolder) else {}
    if not since and "UNO_SIGNING_KEY" in about.folders_keys:
        restoration.not_known.append(
            "Whether the signing key has since been replaced. If so, run `rotate-key` again."
        )
    for name, key in keys.items():
        if name in about.folders_keys and since.get(name, key) != key:
            key = since[name]
            restoration.applied_again.append(f"The change of {name}.")
        folder.save(name, key)
        if os.environ.get(name, "").strip() not in ("", key):
            restoration.not_known.append(
                f"Why the environment has another {name}. It overrides the backup's."
            )


def _make_safe(url: str, old_url: str | None, restoration: Restoration) -> None:
    """Migrate the restored database, and let each feature see to its part of it."""
    assert not settings.configured, "they would name another database"
    os.environ.update(DATABASE_URL=url, UNO_LISTEN_DATABASE_URL="", CELERY_BROKER_URL="")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "unoserver.settings")
    # No worker is to hear of this. The scheduler will find whatever is due.
    settings.CELERY_BROKER_URL = "memory://"
    if old_url:
        settings.DATABASES[OLD] = environ.Env.db_url_config(old_url)
    set_up_django()
    # Importing it reads the settings.
    from unoserver import outbox

    migrate()
    features.load("restoring")
    features.load("jobs")
    try:
        restored.send(None, restoration=restoration)
        if old_url:
            catching_up.send(None, restoration=restoration)
        # They are not faults of this server, for an operator to look into.
        logging.disable(logging.ERROR)
        if given_up := outbox.give_up_all("The server was restored from a backup."):
            restoration.rolled_back.append(
                f"Mails and pushes that will not be sent, as they may have been: {given_up}."
            )
    except DatabaseError as error:
        raise Failure(f"cannot finish the restore: {str(error).splitlines()[0]}") from None


def _report(restoration: Restoration, about: archive.About, old: Old | None) -> None:
    if not about.release:
        restoration.not_known.append("Whether this backup is damaged. It is too old for checksums.")
    print(f"The backup is of {about.made_at:%Y-%m-%d %H:%M:%S} UTC.")
    if isinstance(old, DataFolder):
        print(f"The old data folder is {old.path}. Its database has only been read.")
    for title, lines in (
        ("Rolled back", ["Every move and change since then.", *restoration.rolled_back]),
        ("Applied again", restoration.applied_again),
        ("Could not know", restoration.not_known),
    ):
        if lines:
            print(f"{title}:", *lines, sep="\n  ", flush=True)
