"""The manual's unit, with only the program's path changed."""

import re
import subprocess
from pathlib import Path

from tests.support.cluster import needs
from tests.support.server import COMMAND

PAGE = (Path(__file__).parents[2] / "docs/operators/install.md").read_text()


@needs("systemd-analyze")
def test_systemd_finds_no_fault_in_it(tmp_path):
    unit = re.search(r"```ini\n(.*?)```", PAGE, re.S)[1]
    file = tmp_path / "uno-game-server.service"

    def faults_in(text):
        file.write_text(text.replace("/opt/uno-game-server/bin/uno-game-server", COMMAND))
        checked = subprocess.run(
            ["systemd-analyze", "verify", file], capture_output=True, text=True
        )
        return checked.returncode, [it for it in checked.stderr.splitlines() if file.name in it]

    assert faults_in(unit) == (0, [])
    assert faults_in(unit.replace("KillMode", "KilMode"))[1]
