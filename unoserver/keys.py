"""The server's three keys, and whether those at hand are the ones that it uses."""

import hashlib
import os
from typing import Any, NamedTuple

import psycopg

from unoserver import environment
from unoserver.database.prepared import rows
from unoserver.local.data_folder import DataFolder

NAMES = ("UNO_SECRET_KEY", "UNO_SIGNING_KEY", "UNO_VAPID_KEY")

_NOTE = """
    INSERT INTO unoserver_keyinforce VALUES (%(name)s, %(fingerprint)s, %(folder)s)
    ON CONFLICT (name) DO UPDATE SET fingerprint = excluded.fingerprint, folder = excluded.folder
"""
_NOTED = "SELECT name, fingerprint, folder FROM unoserver_keyinforce ORDER BY name"
# Every `web` process has one such connection.
_IS_SERVING = """
    SELECT EXISTS (
        SELECT FROM pg_stat_activity
        WHERE datname = current_database() AND application_name = 'uno-listener'
    )
"""


class Key(NamedTuple):
    value: str
    # A fingerprint of the data folder that holds it. Empty if it is from the environment.
    folder: str

    @property
    def fingerprint(self) -> str:
        return _fingerprint(self.value)


def _fingerprint(secret: str) -> str:
    return hashlib.sha256(f"key in force:{secret}".encode()).hexdigest()[:16]


def at_hand() -> dict[str, Key]:
    # A folder may be renamed, so it is known by its secret key, which `rotate-key` leaves alone.
    folder = _fingerprint(DataFolder.chosen().saved_settings().get("UNO_SECRET_KEY", ""))
    return {
        name: Key(environment.text(name), "" if os.environ.get(name, "").strip() else folder)
        for name in NAMES
    }


def note_in_force(keys: dict[str, Key]) -> None:
    for name, key in keys.items():
        rows(_NOTE, name=name, fingerprint=key.fingerprint, folder=key.folder)


def is_serving(database: psycopg.Connection[Any]) -> bool:
    return bool(database.execute(_IS_SERVING).fetchall()[0][0])


def not_in_force(database: psycopg.Connection[Any]) -> list[str]:
    """Name the keys at hand that are not the server's, nor about to become so."""
    keys, serving = at_hand(), is_serving(database)
    try:
        noted = database.execute(_NOTED).fetchall()
    except psycopg.errors.UndefinedTable:
        noted = []

    def is_its_own(key: Key, fingerprint: str, folder: str) -> bool:
        # `rotate-key` changes the folder's, and an operator may change theirs between two runs.
        is_next = key.folder == folder if key.folder else not serving
        return key.fingerprint == fingerprint or is_next

    wrong = {name for name, *in_force in noted if not is_its_own(keys[name], *in_force)}
    # Of the three, a server may lack only UNO_VAPID_KEY.
    return sorted(wrong | {name for name in NAMES[:2] if not keys[name].value})
