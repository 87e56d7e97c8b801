import json
import subprocess
import tomllib
from pathlib import Path

import pytest

from tests.client.schema_types import PACKAGE, ROOT, typescript
from tests.support.cluster import needs
from tests.support.openapi import strict_schema


@needs("npm")
@pytest.mark.thorough
def test_its_types_are_current():
    is_current = (PACKAGE / "schema.ts").read_text() == typescript(strict_schema())
    assert is_current, "run scripts/client-types"


def test_it_has_the_servers_version_and_no_dependency():
    package = json.loads((PACKAGE / "package.json").read_text())
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert package["version"] == project["version"]
    assert not [name for name in package if name.lower().endswith("dependencies")]


@needs("node")
def test_it_holds_against_a_scripted_server():
    command = ["node", "--test", Path(__file__).with_name("client.test.mjs")]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 0, result.stdout
