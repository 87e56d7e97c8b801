"""Whom PostgreSQL runs as. It refuses root, so root hands it to an unprivileged user."""

import os
import pwd
import subprocess
from pathlib import Path
from typing import Any


def as_database_user(owned: Path | None = None) -> dict[str, Any]:
    """Give `subprocess` the options to run as that user, who is the owner of `owned` if any."""
    if os.geteuid() != 0:
        return {}
    if owned and owned.exists() and owned.stat().st_uid != 0:
        return {"user": owned.stat().st_uid, "group": owned.stat().st_gid, "extra_groups": []}
    try:
        user = pwd.getpwnam("postgres")
    except KeyError:
        user = pwd.getpwnam("nobody")
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}


def can_reach(path: Path, user: dict[str, Any]) -> bool:
    test = ["/bin/sh", "-c", 'test -x "$0"', str(path)]
    return subprocess.run(test, cwd="/", check=False, **user).returncode == 0
