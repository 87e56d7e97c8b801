"""The folder where `serve` keeps the database and the secrets that it generates."""

import fcntl
import hashlib
import json
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from unoserver.failure import Failure

# Saved while `serve` is given DATABASE_URL, so that no command takes a stale database for its own.
USES_OTHER_DATABASE = "USES_OTHER_DATABASE"


class FolderInUse(Failure):
    pass


def try_lock(file: IO[bytes]) -> bool:
    """Lock a file if it is free. The kernel releases it when its last holder ends in any way."""
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def new_signing_key() -> str:
    return secrets.token_hex(32)


def open_private(path: Path) -> IO[bytes]:
    return os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "ab")


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def chosen(cls, given: Path | None = None) -> "DataFolder":
        if named := given or os.environ.get("UNO_DATA_DIR"):
            return cls(Path(named).expanduser().absolute())
        if os.geteuid() == 0:
            # PostgreSQL refuses root, and the user that it runs as cannot enter root's home.
            return cls(Path("/var/lib/uno-game-server"))
        home = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share"
        return cls(Path(home, "uno-game-server"))

    @property
    def mark(self) -> str:
        """A fingerprint that outlasts renaming the folder. A restored folder has a new one."""
        password = self.saved_settings().get("POSTGRES_PASSWORD")
        return hashlib.sha256(f"folder:{password}".encode()).hexdigest() if password else ""

    @property
    def unfinished_restore(self) -> Path:
        return self.path / "unfinished-restore"

    def check_is_whole(self) -> None:
        with suppress(PermissionError):
            if self.unfinished_restore.exists():
                raise Failure(f"the restore into {self.path} did not finish; empty it, and restore")

    @contextmanager
    def claimed(self) -> Iterator[None]:
        try:
            self.path.mkdir(mode=0o711, parents=True, exist_ok=True)
            lock = open_private(self.path / "serve.lock")
        except OSError as error:
            raise Failure(f"cannot use {self.path} as the data folder: {error.strerror}") from None
        with lock:
            if not try_lock(lock):
                raise FolderInUse(
                    f"the data folder {self.path} is in use by another server; "
                    "stop it, or choose another with --data-dir"
                )
            yield

    def saved_settings(self) -> dict[str, str]:
        """Read what `serve` generated. `manage.py` does too, to find the running database."""
        file = self.path / "settings.json"
        try:
            return dict(json.loads(file.read_bytes()))
        except (FileNotFoundError, NotADirectoryError, PermissionError):
            return {}
        except (ValueError, TypeError):
            raise Failure(f"{file} is damaged; restore it from a backup") from None

    def save(self, name: str, value: str) -> None:
        """Save a setting whole or not at all, since a lost password would lock the database."""
        draft = self.path / "settings.json.new"
        draft.unlink(missing_ok=True)
        with open_private(draft) as file:
            file.write(json.dumps({**self.saved_settings(), name: value}, indent=2).encode())
            file.flush()
            if os.geteuid() == 0:
                # Or a command that root ran would lock the service's user out of its own keys.
                os.fchown(file.fileno(), self.path.stat().st_uid, -1)
            os.fsync(file.fileno())
        draft.replace(self.path / "settings.json")
        folder = os.open(self.path, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)

    def secret(self, name: str, generate: Callable[[], str]) -> str:
        if name not in self.saved_settings():
            self.save(name, generate())
        return self.saved_settings()[name]
