import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.thorough
@pytest.mark.skipif(not shutil.which("node") and not os.environ.get("CI"), reason="needs Node.js")
@pytest.mark.parametrize("part", ["replay", "table"])
def test_what_the_client_does_without_a_browser(part):
    tests = Path(__file__).with_name(f"{part}.test.mjs")
    result = subprocess.run(["node", "--test", tests], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
