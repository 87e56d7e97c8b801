"""What a user has from release 0.1.0: a data folder, a backup, and a browser that is signed in."""

import json

from games.audit.verify import verify
from tests.browser.chromium import Visit
from tests.support.api import OverHttp, User
from tests.support.server import Server, run


def test_a_data_folder_a_backup_and_a_browser_go_on_with_their_game(chromium, old_source, tmp_path):
    old, backup = {"PYTHONPATH": str(old_source)}, tmp_path / "backup"
    with Server(tmp_path, **old) as server:
        visit = Visit(chromium, server.url)
        visit.open().press("Play now")
        visit.sees("Round 1", "h1")
        assert visit.page.request.get(f"{server.url}/api/v1/me/stream").status == 404
        game = visit.page.url.partition("#")[2]
        token = json.loads(visit.page.evaluate("localStorage['uno.session']"))["token"]
        visit.page.goto("about:blank")
        assert run("backup", backup, "--data-dir", server.data, **old).returncode == 0

    server.settings = {"UNO_BOT_PATIENCE_SECONDS": "0"}
    with server:
        # Bots may have moved meanwhile, and a summary of that is then in the way.
        summary = visit.button("Back to the table")
        visit.page.add_locator_handler(summary, lambda button: button.click())
        visit.open(game).press("Settings", "Resign…")
        visit.page.get_by_role("button", name="Resign", exact=True).click()
        visit.follow("Watch the replay")
        visit.sees("passed", ".verdict")
        visit.context.close()
        assert verify(User(OverHttp(server.url), token).get(f"{game}/record")).status == "finished"

    (tmp_path / "restored").mkdir()
    restored = Server(tmp_path / "restored", UNO_BOT_PATIENCE_SECONDS="0")
    assert run("restore", backup, "--data-dir", restored.data).returncode == 0
    with restored:
        player = User(OverHttp(restored.url), token)
        view = player.get(game)
        while view["status"] == "active":
            if moves := view["me"]["legal_moves"]:
                player.call("POST", f"{game}/moves", {**moves[0], "uno": True})
            view = player.get(f"{game}/events?after={view['seq']}&wait=30&include=game")["game"]
        assert verify(player.get(f"{game}/record")).rounds >= 1
