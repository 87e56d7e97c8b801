"""Reaching the database from a one-off command, whether or not `serve` is running."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.db import DatabaseError, connection

from unoserver.database import readiness
from unoserver.failure import Failure
from unoserver.local.data_folder import DataFolder, FolderInUse
from unoserver.local.postgres import running_postgres
from unoserver.roles import set_up_django


@contextmanager
def embedded_database(folder: DataFolder) -> Iterator[str]:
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
    os.environ["UNO_DATA_DIR"] = str(folder.path)
    with ExitStack() as stack:
        if not os.environ.get("DATABASE_URL", "").strip():
            stack.enter_context(embedded_database(folder))
        set_up_django()
        stack.callback(lambda: connection.close())
        try:
            readiness.check_version()
            yield
        except readiness.WrongVersion as wrong:
            raise Failure(wrong.detail) from None
        except DatabaseError as error:
            raise Failure(f"cannot read the database: {str(error).splitlines()[0]}") from None
