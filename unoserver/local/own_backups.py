"""The backups that `serve` takes by itself: one before it migrates, and one a day."""

import logging
import shutil
import threading
from datetime import UTC, datetime, timedelta

from django.conf import settings

from unoserver.failure import Failure
from unoserver.local import backup
from unoserver.local.data_folder import DataFolder
from unoserver.local.database import connected

logger = logging.getLogger(__name__)

# They hold accounts that have since been deleted.
LONGEST_KEPT = timedelta(days=14)
EVERY = timedelta(days=1)
# The bytes of disk that are left for the database.
ROOM_TO_GROW = 2**28
# A database that is younger has little to lose, and may be someone's first try.
_YOUNGEST = timedelta(hours=1)
_LOOK_SECONDS = 600
_DAILY, _UPGRADE = "daily", "before-upgrade"
_FACTS = "SELECT pg_database_size(current_database()), now() - min(applied) FROM django_migrations"


class OwnBackups:
    def __init__(self, folder: DataFolder) -> None:
        self._path, self._url = folder.path / "backups", settings.UNO_LISTEN_DATABASE_URL

    def before_upgrade(self) -> None:
        if not settings.UNO_KEEP_BACKUPS:
            return
        try:
            self._write(_UPGRADE)
        except Failure as failure:
            raise Failure(
                f"nothing was migrated, since the backup before it failed: {failure}. "
                "To go on without one, run `uno-game-server manage migrate`"
            ) from None
        # The first stays, or an upgrade that fails at every start would soon replace it.
        for between in backup.kept_in(self._path, _UPGRADE)[1:-1]:
            between.unlink()

    def keep_up(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                self.do_what_is_due()
            except (Failure, OSError) as failure:
                if not stop.is_set():
                    logger.error("The daily backup failed, and will be tried again: %s", failure)
            stop.wait(_LOOK_SECONDS)

    def do_what_is_due(self) -> None:
        now, keep = datetime.now(UTC), settings.UNO_KEEP_BACKUPS
        for kept in (*backup.kept_in(self._path, _DAILY), *backup.kept_in(self._path, _UPGRADE)):
            if now - backup.time_of(kept) > LONGEST_KEPT:
                kept.unlink()
        has_recent = any(
            abs(now - backup.time_of(it)) < EVERY for it in backup.kept_in(self._path, _DAILY)
        )
        if keep and not has_recent and self._facts()[1] > _YOUNGEST:
            self._write(_DAILY)
            for old in backup.kept_in(self._path, _DAILY)[:-keep]:
                old.unlink()

    def _facts(self) -> tuple[int, timedelta]:
        with connected(self._url) as database:
            ((size, age),) = database.execute(_FACTS)
        return size, age

    def _write(self, kind: str) -> None:
        # What a kill left half written.
        for draft in self._path.glob(f".{kind}-*.draft"):
            draft.unlink()
        # A backup is written twice over, each time at under half of the database's size.
        needed = self._facts()[0] + ROOM_TO_GROW
        spare = backup.kept_in(self._path, _DAILY)[:-1]
        while (free := shutil.disk_usage(self._path.parent).free) < needed:
            if not spare:
                raise Failure(f"it needs {needed >> 20} MB of disk, and {free >> 20} MB is free")
            spare.pop(0).unlink()
        backup.write_in(self._path, kind, self._url, played_on=True)
