"""The peers are installed from their registries into .venv/peers, where nothing else looks."""

import shutil
import subprocess
import sys
from pathlib import Path

_PEERS = Path(sys.prefix) / "peers"
_RLCARD = "rlcard==1.2.0"


def boardgame_io() -> Path:
    if not (npm := shutil.which("npm")):
        raise SystemExit("boardgame.io needs Node.js and npm. Install them, or choose other parts.")
    folder = _PEERS / "boardgame"
    shutil.copytree(Path(__file__).with_name("boardgame"), folder, dirs_exist_ok=True)
    quietly = ["--no-audit", "--no-fund", "--loglevel=error", "--ignore-scripts"]
    subprocess.run([npm, "install", *quietly], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return folder


def rlcard() -> None:
    folder = _PEERS / _RLCARD
    if not folder.exists():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--target", folder, _RLCARD], check=True)
    sys.path.append(str(folder))
