import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from games.store.models import Hand
from tests.results.endings import table, wait
from tests.support.api import id_of, work

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(
        not shutil.which("node") and not os.environ.get("CI"), reason="needs Node.js"
    ),
]
NO_WINNER = "A bot finished for ann, so nobody won the game."


@pytest.mark.parametrize("part", ["replay", "table"])
def test_what_the_client_does_without_a_browser(part):
    tests = Path(__file__).with_name(f"{part}.test.mjs")
    result = subprocess.run(["node", "--test", tests], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(
    ("by_stand_in", "by_ann", "outcome", "line"),
    [(1, 0, "lost", NO_WINNER), (2, 1, "lost", NO_WINNER), (1, 1, "won", "ann won the game.")],
)
def test_the_replay_ends_as_the_result_does(nobody, clock, by_stand_in, by_ann, outcome, line):
    ann, ben, cy = users = [nobody.sign_up(name) for name in ("ann", "ben", "cy")]
    game = table(users)
    for _ in range(3):
        wait(game, clock)
        ben.move(game, "draw")
        cy.move(game, "draw")
    Hand.objects.filter(game=id_of(game), seat=0).update(cards=["red-1"] * (by_stand_in + by_ann))
    for _ in range(by_stand_in):
        work(game)
        if ann.get(game)["status"] == "active":
            ben.move(game, "draw")
            cy.move(game, "draw")
    if by_ann:
        ann.move(game, "come_back")
        ann.move(game, "play", "red-1")

    assert ann.get(game)["seats"][0]["outcome"] == outcome
    command = ["node", Path(__file__).with_name("last-line.mjs")]
    record = json.dumps(ann.get(f"{game}/record"))
    assert subprocess.check_output(command, input=record, text=True).strip().endswith(line)
