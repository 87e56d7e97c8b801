"""Records that servers have exported. Every later release must verify them, so never edit one."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from games.audit.verify import verify
from tests.support.records import KEPT

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_it_verifies_and_fits_the_published_schema(path):
    record = json.loads(path.read_text())
    assert verify(record).events == len(record["events"])
    Draft202012Validator(json.loads((ROOT / "docs/record.schema.json").read_text())).validate(
        record
    )


def test_they_cover_every_deck_a_resignation_and_both_timers():
    records = [json.loads(path.read_text()) for path in KEPT]
    assert {record["rules"]["deck"] for record in records} == {
        "swap",
        "shuffle",
        "blanks",
        "classic",
    }
    moves = {move["type"] for record in records for move in record["moves"]}
    assert moves >= {"resign", "timeout", "close_uno_window", "challenge", "add_entropy", "cancel"}


@pytest.mark.thorough
@pytest.mark.skipif(not shutil.which("node") and not os.environ.get("CI"), reason="needs Node.js")
def test_the_javascript_checker_agrees():
    result = subprocess.run(
        ["node", "--test", "tests/checker/checker.test.mjs"],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout
