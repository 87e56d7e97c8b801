"""Release 0.1.0, taken from git, and run with this environment's packages."""

import io
import subprocess
import sys
import tarfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMIT = "e16e820"


def check_out(folder):
    archive = subprocess.check_output(
        ["git", "-C", ROOT, "archive", COMMIT, "games", "players", "unoserver"]
    )
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        for file in files:
            if file.isfile():
                (folder / file.name).parent.mkdir(parents=True, exist_ok=True)
                (folder / file.name).write_bytes(files.extractfile(file).read())
    return folder


def command(*arguments):
    """Run it with the checkout as PYTHONPATH, which goes ahead of the installed code."""
    return [sys.executable, "-P", "-m", "unoserver", *map(str, arguments)]
