"""The receipts that the page keeps, against a server that really is restored from a backup."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PLAIN_HOST, REWRITTEN
from tests.browser.screens import people
from tests.support.api import seat
from tests.support.server import run

HANDS = ["red-1 red-2 red-3 red-4 blue-9", "red-5 red-6 red-8 red-9 blue-8"]


def saved(visit, button, path):
    with visit.page.expect_download() as saving:
        visit.button(button).first.click()
    saving.value.save_as(path)
    return path


@pytest.mark.long
def test_a_backup_restored_under_a_running_game_is_exposed(server, visit_as, tmp_path):
    ada, bob = people(server, None, None)
    game, untouched = seat([ada, bob], HANDS), seat([ada, bob], HANDS)
    watching, returning = visit_as(bob).open(game), visit_as(ada).open(untouched)
    plain = visit_as(ada, server.url.replace("127.0.0.1", PLAIN_HOST)).open(game)
    for visit in (watching, returning, plain):
        visit.foresee(f"Failed to load resource|Cross-Origin-Opener-Policy|{REWRITTEN}")
    returning.sees("Your turn")
    assert run("backup", tmp_path / "backup", "--data-dir", server.data).returncode == 0
    returning.open(game).play("Red 1")
    watching.play("Red 5")
    for visit in (returning, plain):
        visit.hears("played Red 5.")
        visit.open().sees("Play now")

    server.__exit__()
    assert "Traceback" not in server.log.read_text()
    server.data = tmp_path / "restored"
    assert run("restore", tmp_path / "backup", "--data-dir", server.data).returncode == 0
    server.start()

    # He is at the table as its history goes back. She returns when it is longer than before.
    watching.sees(REWRITTEN)
    for player, card in ((ada, "red-2"), (bob, "red-6"), (ada, "red-3")):
        player.move(game, "play", card)
    watching.holds("Red 5", "Red 8", "Red 9", "Blue 8")
    for visit in (returning, plain):
        visit.open(game).sees(REWRITTEN)
    returning.open(untouched).holds("Red 1", "Red 2", "Red 3", "Red 4", "Blue 9")
    expect(returning.page.locator(".rewritten")).to_have_count(0)

    bob.move(game, "resign")
    returning.open(game).follow("Watch the replay")
    returning.sees("Check failed", ".verdict")
    expect(returning.page.locator(".checks .failed")).to_contain_text(["Your receipts"])
    record = saved(returning, "Save the record", tmp_path / "record")
    evidence = saved(returning, "Save my evidence", tmp_path / "evidence")
    lost, latest = json.loads(evidence.read_text())[0]["receipts"]
    assert lost["seq"] < latest["seq"] == ada.get(game)["seq"]
    assert run("verify", record).returncode == 0
    verified = run("verify", record, "--receipts", evidence)
    assert (verified.returncode, "was rewritten" in verified.stdout) == (1, True)
