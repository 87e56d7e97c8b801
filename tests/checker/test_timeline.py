import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.skipif(not shutil.which("node") and not os.environ.get("CI"), reason="needs Node.js")
def test_the_replay_follows_records_and_reads_files():
    tests = Path(__file__).with_name("replay.test.mjs")
    result = subprocess.run(["node", "--test", tests], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
