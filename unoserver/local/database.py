"""Reaching the database from a one-off command, whether or not `serve` is running."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from typing import Any

import psycopg
from django.core.management import call_command
from django.db import DatabaseError, connection

from unoserver.database import readiness
from unoserver.failure import Failure
from unoserver.local.data_folder import USES_OTHER_DATABASE, DataFolder, FolderInUse
from unoserver.local.postgres import running_postgres
from unoserver.roles import set_up_django


def given_url() -> str:
    """Give the database that the environment names, by its direct address, or nothing."""
    names = ("DATABASE_URL", "UNO_LISTEN_DATABASE_URL")
    usual, direct = (os.environ.get(it, "").strip() for it in names)
    return usual and (direct or usual)


@contextmanager
def direct_url(folder: DataFolder) -> Iterator[str]:
    """Give the URL of the database in use, and have settings read from this folder."""
    os.environ["UNO_DATA_DIR"] = str(folder.path)
    with nullcontext(given_url()) if given_url() else embedded_database(folder) as url:
        yield url


@contextmanager
def connected(url: str) -> Iterator[psycopg.Connection[Any]]:
    """Connect without Django, to a database that may be any release's."""
    try:
        with psycopg.connect(url, autocommit=True, connect_timeout=10) as database:
            yield database
    except psycopg.Error as error:
        raise Failure(f"cannot use the database: {str(error).splitlines()[0]}") from None


@contextmanager
def embedded_database(folder: DataFolder) -> Iterator[str]:
    folder.check_is_whole()
    if folder.saved_settings().get(USES_OTHER_DATABASE):
        raise Failure(f"the server of {folder.path} was given DATABASE_URL; give it here too")
    if not (folder.path / "postgresql").exists():
        raise Failure(f"{folder.path} has no database; name the right folder with --data-dir")
    with ExitStack() as stack:
        # If it is in use, `serve` has the database running, and has saved its address.
        with suppress(FolderInUse):
            stack.enter_context(folder.claimed())
            folder.save("DATABASE_URL", stack.enter_context(running_postgres(folder)).url)
        yield folder.saved_settings()["DATABASE_URL"]


@contextmanager
def database(folder: DataFolder) -> Iterator[None]:
    with direct_url(folder), ExitStack() as stack:
        set_up_django()
        stack.callback(lambda: connection.close())
        try:
            readiness.check_version()
            yield
        except readiness.WrongVersion as wrong:
            raise Failure(wrong.detail) from None
        except DatabaseError as error:
            raise Failure(f"cannot read the database: {str(error).splitlines()[0]}") from None


def migrate(before_upgrade: Callable[[], None] = lambda: None) -> None:
    """Bring the database up to this release. `before_upgrade` is called if it is an earlier's."""
    try:
        try:
            readiness.check_version()
        except readiness.NotMigrated:
            if "django_migrations" in connection.introspection.table_names():
                before_upgrade()
        call_command("migrate", verbosity=0)
    except readiness.NewerDatabase as newer:
        raise Failure(newer.detail) from None
    except DatabaseError as error:
        raise Failure(f"cannot prepare the database: {str(error).splitlines()[0]}") from None
    finally:
        connection.close()
