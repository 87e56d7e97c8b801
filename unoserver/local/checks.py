"""What `doctor` tries of the ground: the database, the broker, the disk, the keys and backups."""

import shutil
from datetime import timedelta

from django.conf import settings
from django.db import connection

from unoserver import keys
from unoserver.celery import app
from unoserver.checking import Wrong, check
from unoserver.database import readiness
from unoserver.database.prepared import rows
from unoserver.local.data_folder import DataFolder
from unoserver.local.database import given_url
from unoserver.local.own_backups import EVERY, ROOM_TO_GROW
from unoserver.logs import cause_of
from unoserver.roles import refuse_a_pooler

_SETTINGS = """
    SELECT current_setting('log_min_error_statement'), current_setting('log_error_verbosity'),
        current_setting('lock_timeout'), current_user
"""
_AGES = """
    SELECT now() - (SELECT max(made_at) FROM unoserver_backup WHERE finished),
        now() - (SELECT min(applied) FROM django_migrations)
"""


def _size() -> int:
    return int(rows("SELECT pg_database_size(current_database())")[0][0])


@check("database")
def database() -> str:
    refuse_a_pooler()
    try:
        readiness.check_version()
    except readiness.WrongVersion as wrong:
        raise Wrong(wrong.detail) from None
    readiness.check()
    ((statements, verbosity, lock_timeout, user),) = rows(_SETTINGS)
    if (statements, verbosity) != ("panic", "terse"):
        raise Wrong(
            "Its log would quote failed statements, with hands and seeds. As its superuser, run: "
            f'ALTER ROLE "{user}" SET log_min_error_statement = panic; '
            f'ALTER ROLE "{user}" SET log_error_verbosity = terse;'
        )
    if not connection.settings_dict["DIRECT"] and lock_timeout == "0":
        raise Wrong(
            "With UNO_LISTEN_DATABASE_URL, the server cannot set its own timeouts. Set them on "
            f"the user {user}, as docs/operators/many-machines.md says."
        )
    major = connection.connection.info.server_version // 10_000
    return f"PostgreSQL {major} is migrated and can be written. It holds {_size() >> 20} MB."


@check("broker")
def broker() -> str:
    if not settings.CELERY_BROKER_URL:
        connection.ensure_connection()
    try:
        with app.connection_for_write() as link:
            link.ensure_connection(max_retries=0)
            link.default_channel.queue_declare("games")
    except Exception as error:
        raise Wrong(f"It cannot be used: {cause_of(error)}. Check CELERY_BROKER_URL.") from None
    return "It answers."


@check("disk")
def disk() -> str | None:
    if not (path := DataFolder.chosen().path).is_dir():
        return None
    free = shutil.disk_usage(path).free
    needed = ROOM_TO_GROW + (_size() if settings.UNO_KEEP_BACKUPS else 0)
    if free < needed and (settings.UNO_KEEP_BACKUPS or not given_url()):
        raise Wrong(
            f"{path} has {free >> 20} MB free, and needs {needed >> 20} MB. "
            "Make room, or lower UNO_KEEP_BACKUPS."
        )
    return f"{path} has {free >> 20} MB free."


@check("keys")
def keys_in_force() -> str:
    connection.ensure_connection()
    if wrong := " and ".join(keys.not_in_force(connection.connection)):
        raise Wrong(
            f"This command lacks the server's {wrong}. Give both the same settings, and restart "
            "the server if you have just changed them."
        )
    return "They are the server's own."


@check("backup")
def last_backup() -> str | None:
    ((age, age_of_database),) = rows(_AGES)
    if age is None and not settings.UNO_KEEP_BACKUPS:
        return None
    found = "There has been none." if age is None else f"The last is {_in_words(age)} old."
    if (age_of_database if age is None else age) > 2 * EVERY:
        raise Wrong(
            f"{found} Run `uno-game-server backup` every day. `serve` takes its own unless "
            "UNO_KEEP_BACKUPS is 0, and logs why if it cannot."
        )
    return found


def _in_words(age: timedelta) -> str:
    return f"{age.days} days" if age.days > 1 else f"{age / timedelta(hours=1):.1f} hours"
