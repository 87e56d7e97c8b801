"""Whether this process can use the database: it has this release's tables, and can be written."""

import logging
import time
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules

import psycopg
from django.apps import apps
from django.conf import settings
from django.db import connection, transaction

from unoserver.database import pooling
from unoserver.database.base import DatabaseWrapper
from unoserver.database.prepared import rows
from unoserver.refusals import Refusal

logger = logging.getLogger(__name__)

# A role looks again this often, since a migration may be run under it.
_TRUSTED_SECONDS = 1.5
_IS_MIGRATED = "SELECT to_regclass('django_migrations') IS NOT NULL"
_APPLIED = "SELECT app, name FROM django_migrations"
# It asks for the right to write, and changes nothing.
_WRITE = "UPDATE django_migrations SET app = app WHERE false"
# Rows that overflow `work_mem` go to a file, so this fails when the disk is full. A small write
# does not, as there is room for it in a page that exists already.
_USE_LITTLE_MEMORY = "SELECT set_config('work_mem', '64kB', true)"
_NEED_SOME_DISK = "SELECT count(*) FROM unnest(array_fill(repeat('x', 1000), ARRAY[128]))"


class WrongVersion(Refusal):
    code = "unavailable"
    status_code = 503
    wait = 1


class NewerDatabase(WrongVersion):
    detail = "The database was migrated by a later release of uno-game-server. Run that release."


class NotMigrated(WrongVersion):
    detail = "The database is not yet migrated. Run `uno-game-server manage migrate`."


@cache
def _own_migrations() -> frozenset[tuple[str, str]]:
    packages = {app.label: f"{app.name}.migrations" for app in apps.get_app_configs()}
    return frozenset(
        (label, module.name)
        for label, package in packages.items()
        if find_spec(package)
        for module in iter_modules(getattr(import_module(package), "__path__", ()))
    )


def check_version() -> None:
    """Raise `WrongVersion` unless the database has had this release's migrations, and no others."""
    own, applied = _own_migrations(), set(rows(_APPLIED) if rows(_IS_MIGRATED)[0][0] else ())
    # The app of a feature that this server has left out is no sign of a later release.
    if any(apps.app_configs.get(app) for app, _ in applied - own):
        raise NewerDatabase
    if own - applied:
        raise NotMigrated


class _Watch:
    def __init__(self) -> None:
        self._until, self._found = float("-inf"), ""
        self._pooler_fault: str | None = None

    def _require_no_pooler(self) -> None:
        """Look once, for a role that started while the database was down."""
        if self._pooler_fault is None:
            # Without a database, the next query fails in the usual way.
            connection.ensure_connection()
            with suppress(psycopg.Error):
                urls = settings.DATABASE_URL, settings.UNO_LISTEN_DATABASE_URL
                self._pooler_fault = pooling.fault_in(*urls)
        if self._pooler_fault:
            raise WrongVersion(self._pooler_fault)

    def require_version(self) -> None:
        """Like `check_version`, for each request and task of a role. It seldom asks, and logs."""
        if DatabaseWrapper.in_role and time.monotonic() >= self._until:
            try:
                self._require_no_pooler()
                check_version()
                self._found = ""
            except WrongVersion as wrong:
                if wrong.detail != self._found:
                    logger.error(wrong.detail)
                self._found = wrong.detail
            self._until = time.monotonic() + _TRUSTED_SECONDS
        if self._found:
            raise WrongVersion(self._found)


require_version = _Watch().require_version


def check() -> None:
    """Raise unless a move could be stored now."""
    require_version()
    with transaction.atomic():
        for statement in (_WRITE, _USE_LITTLE_MEMORY, _NEED_SOME_DISK):
            rows(statement)
