"""`scripts/check-javascript` passes a good new file, and fails each kind of bad one."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.cluster import needs

pytestmark = needs("npm")

ROOT = Path(__file__).parents[1]
SETTINGS = (".gitignore", "biome.jsonc", "tsconfig.json", "package.json", "package-lock.json")
SOURCE, TEST = "games/static/games/new.mjs", "tests/new.test.mjs"
GOOD = """\
// @ts-check
import { old } from "./main.mjs";

/** @param {number} seat */
export const next = (seat) => old(seat + 1);
"""
UNHEADED = GOOD.removeprefix("// @ts-check\n")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("javascript")
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for name in SETTINGS:
        shutil.copy(ROOT / name, folder)
    (folder / TEST).parent.mkdir()
    (folder / SOURCE).parent.mkdir(parents=True)
    # It has the name of a file of 0.1.0, and would fail every check.
    (folder / SOURCE).with_name("main.mjs").write_text("export const old=(a)=>{debugger;return a}")
    return folder


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        (SOURCE, GOOD, None),
        (TEST, UNHEADED, None),
        (SOURCE, UNHEADED, f"must be // @ts-check in: {SOURCE}"),
        (SOURCE, GOOD.replace("seat + 1", "seat.length"), "error TS2339"),
        (SOURCE, GOOD.replace("/** @param {number} seat */\n", ""), "error TS7006"),
        (SOURCE, GOOD.replace(" + ", "+"), "format"),
        (TEST, f"{UNHEADED}debugger;\n", "noDebugger"),
    ],
    ids=["good", "good test", "no heading", "wrong type", "no type", "layout", "lint in a test"],
)
def test_a_new_file_is_checked_and_an_old_one_is_not(project, name, text, complaint):
    (project / name).write_text(text)
    result = subprocess.run(project / "scripts/check-javascript", capture_output=True, text=True)
    (project / name).unlink()
    said = result.stdout + result.stderr
    assert (result.returncode != 0, (complaint or "") in said) == (bool(complaint), True), said


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text()
