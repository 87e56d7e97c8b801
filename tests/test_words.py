import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from games.engine.narration import EVENT_TYPES
from games.engine.words import EventType

MISSPELLED = """
from games.store.answers import GameJson
from games.engine.moves import Move
from games.engine.step import Step

def wrong(step: Step, game: GameJson) -> None:
    table = step.table
    print(table.phase == "drwan")
    print(table.status == "activ")
    print(table.color == "purple")
    print(table.seats[0].state == "awya")
    print(table.end_reason == "target")
    print(Move("darw"))
    step.tell("card_palyed")
    print(game["trun"])
"""


@pytest.mark.thorough
def test_a_misspelled_word_fails_the_type_check(tmp_path):
    (tmp_path / "misspelled.py").write_text(MISSPELLED)
    command = [sys.executable, "-m", "mypy", tmp_path / "misspelled.py"]
    said = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    lines = {int(it.split(":")[1]) for it in said.stdout.splitlines() if ": error:" in it}
    assert lines == set(range(8, 16)), said.stdout + said.stderr


def test_every_event_has_a_sentence():
    assert get_args(EventType) == EVENT_TYPES
