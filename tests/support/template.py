"""A data folder that is made and migrated once in a run of the tests, and then copied."""

import fcntl
import subprocess

import psycopg

from unoserver.local.data_folder import DataFolder
from unoserver.local.postgres import running_postgres


def stop_syncing(url):
    """Only a crash of the whole machine could then lose a commit, and no test causes one."""
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("ALTER SYSTEM SET fsync = off")
        connection.execute("ALTER SYSTEM SET full_page_writes = off")
        connection.execute("SELECT pg_reload_conf()")


class Template:
    """It holds a database and its password. Each copy makes its own keys."""

    def __init__(self, folder, migrate):
        self._folder, self._migrate = folder, migrate

    def copy_to(self, data):
        made = self._folder / "template"
        # The processes of one run share it.
        with (self._folder / "template.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not made.exists():
                self._make(draft := self._folder / "template.draft")
                draft.rename(made)
        # Python's own copy would lose the owner, who is not root even when the tests are.
        subprocess.run(["cp", "-pR", made, data], check=True)

    def _make(self, path):
        folder = DataFolder(path)
        with folder.claimed(), running_postgres(folder) as postgres:
            stop_syncing(postgres.url)
            self._migrate(postgres.url)
