"""Each release's backup is restored and served, and its apps, browser and moderator carry on.

`keep_release.py` made the files by running that release. Add a set at each release; edit none.
"""

import gzip
import json
import re
from datetime import datetime
from pathlib import Path

import httpx
import psycopg
import pytest
from playwright.sync_api import expect

from tests.browser.chromium import REWRITTEN, Visit, needs_chromium, running_chromium
from tests.support.api import OverHttp, User
from tests.support.server import Server, eventually, run
from tests.support.template import stop_syncing
from tests.upgrades.installation import PASSWORD, play, play_round, watch_the_log
from unoserver.local.data_folder import DataFolder
from unoserver.local.postgres import running_postgres

HERE = Path(__file__).parent
RELEASES = sorted(path.stem.removeprefix("backup-") for path in HERE.glob("backup-*.tar"))


def answers_of(release):
    return json.loads(gzip.decompress((HERE / f"answers-{release}.json.gz").read_bytes()))


def turn_back_the_clock(folder, to):
    """Keys and turns run out, so the database's clock goes on from when the backup was made."""
    with folder.claimed(), running_postgres(folder) as it, psycopg.connect(it.url) as connection:
        stop_syncing(it.url)
        ago = (connection.execute("SELECT now()").fetchone()[0] - to).total_seconds()
        connection.execute(
            "CREATE OR REPLACE FUNCTION uno_now() RETURNS timestamptz LANGUAGE sql "
            f"AS $$ SELECT clock_timestamp() - interval '{ago} seconds' $$"
        )
        # A sign-up's key goes by the machine's clock.
        connection.execute(f"UPDATE players_signup SET created_at = created_at + '{ago} seconds'")


@pytest.fixture(scope="module", params=RELEASES)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def kept(release):
    return answers_of(release)


@pytest.fixture(scope="module")
def server(release, kept, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("restored"), UNO_RATE_LIMITS="off")
    restored = run("restore", HERE / f"backup-{release}.tar", "--data-dir", server.data)
    assert restored.returncode == 0, restored.stderr
    turn_back_the_clock(DataFolder(server.data), datetime.fromisoformat(kept["kept_at"]))
    with server:
        yield server
    assert "Traceback" not in server.log.read_text()


def lost(then, now, where=""):
    """Say where an answer differs from the first. It may have gained fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            yield from lost(value, now.get(name, "is gone"), f"{where}.{name}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for place, pair in enumerate(zip(then, now, strict=True)):
            yield from lost(*pair, f"{where}[{place}]")
    elif then != now:
        yield where, then, now


def test_a_loss_is_noticed():
    then = {"a": [{"b": 1}], "c": None, "d": [1]}
    assert list(lost(then, {**then, "more": 1})) == []
    assert [it[0] for it in lost(then, {"a": [{"b": 2}], "d": []})] == [".a[0].b", ".c", ".d"]


def test_all_that_was_read_reads_the_same(server, kept):
    transport = OverHttp(server.url)
    assert kept["reads"]
    for read in kept["reads"]:
        now = User(transport, read["token"]).get(read["path"])
        if read["path"] == "/me/inbox":
            # These backups were taken during play, which their players are now told.
            assert now["results"][0]["type"] == "game_restored"
            now["results"] = [it for it in now["results"] if it["type"] != "game_restored"]
        changes = lost(read["answer"], now, read["path"])
        # A notice that is no longer true counts as read, which 0.1.0 did not say.
        assert [it for it in changes if not (it[0].endswith("].read") and it[2] is True)] == []
    signed_in = User(transport).post("/tokens", {"username": "ada", "password": PASSWORD})
    assert signed_in["player"]["id"] == User(transport, kept["tokens"]["ada"]).get("/me")["id"]


def test_an_old_key_gives_its_first_answer(server, kept):
    assert {it["path"].rpartition("/")[2] for it in kept["posts"]} >= {"players", "games", "moves"}
    transport = OverHttp(server.url)
    for post in kept["posts"]:
        # Not through `User`, since a first answer lacks the fields that the schema has gained.
        headers = {"Content-Type": "application/json", "Idempotency-Key": post["key"]}
        headers |= {"Authorization": f"Bearer {post['token']}"} if post["token"] else {}
        path, body = f"/api/v1{post['path']}", json.dumps(post["body"])
        status, _, content = transport.send("POST", path, body, headers)
        first, again = dict(post["answer"]), json.loads(content)
        assert status == post["status"], again
        # A secret is never stored, so a sign-up gives the same player another token.
        if first.pop("token", None):
            assert User(transport, again["token"]).get("/me")["id"] == first["player"]["id"]
        assert list(lost(first, again, post["path"])) == []


def test_a_moderator_keeps_their_permissions_and_gains_none(server, kept, release):
    if not (moderator := kept["moderator"]):
        assert release == "0.1.0", "only the first release had no moderators"
        return
    pest = User(OverHttp(server.url), moderator["pest"])
    with httpx.Client(base_url=server.url, trust_env=False, follow_redirects=True) as admin:

        def submit(path, **fields):
            assert admin.get(path).status_code == 200, path
            fields["csrfmiddlewaretoken"] = admin.cookies["csrftoken"]
            return admin.post(path, data=fields).raise_for_status()

        index = submit("/admin/login/?next=/admin/", username="mo", password=PASSWORD)
        # A model's address names its app, which may change.
        lists = {it[2]: it[1] for it in re.finditer(r'href="(/admin/\w+/(\w+)/)"', index.text)}
        assert lists.keys() == {"player", "game", "report", "moderatoraction"}

        submit(f"{lists['report']}{moderator['report']}/close/", reason="Seen to.")
        submit(f"{lists['game']}{moderator['game'].rpartition('/')[2]}/end/", reason="Called off.")
        assert pest.get(moderator["game"])["end_reason"] == "stopped"
        submit(f"{lists['player']}{pest.get('/me')['id']}/ban/", reason="Be kind.", days=2)
        assert pest.call("GET", "/me").refusal == (403, "banned")
        log = admin.get(lists["moderatoraction"]).text
        assert "Seen to." in log and "Called off." in log and "Be kind." in log


@needs_chromium
def test_the_browser_goes_on_where_it_was(server, release):
    kept = json.loads((HERE / f"browser-{release}.json").read_text())
    stored, games = kept["localStorage"], kept["games"]
    dee = User(OverHttp(server.url), json.loads(stored["uno.session"])["token"])

    if cookies := {it["name"]: it["value"] for it in kept.get("cookies", ())}:
        with httpx.Client(base_url=server.url, cookies=cookies, trust_env=False) as browser:
            found = browser.post("/api/v1/sessions", headers={"Origin": server.url}).json()
        assert dee.token in [it["token"] for it in found["results"]]

    with running_chromium() as chromium:
        visit = Visit(chromium, server.url, stored=stored)
        for game in (games["answer_lost"], games["move_lost"]):
            visit.open(game).holds("Red 2", "Red 3", "Red 4")
        eventually(
            lambda: "uno.outbox" not in visit.page.evaluate("Object.keys(localStorage).join()")
        )
        for game in (games["answer_lost"], games["move_lost"]):
            assert [it["card"] for it in dee.listed(f"{game}/moves") if it["card"]] == ["red-1"]
        visit.press("Settings")
        expect(visit.page.get_by_label("Pace of the others")).to_have_value("instant")

        # The guest who was set aside comes back, with the evidence for their game.
        visit.open("/account").press("Sign out")
        visit.sees("Play now")
        # Bots may have moved meanwhile, and a summary of that is then in the way.
        visit.page.add_locator_handler(visit.button("Back to the table"), lambda it: it.click())
        visit.open(games["guests"]).press("Settings", "Resign…")
        visit.page.get_by_role("button", name="Resign", exact=True).click()
        visit.follow("Watch the replay")
        visit.sees("passed", ".verdict")
        passed = visit.page.locator(".checks .passed")
        expect(passed).to_contain_text(["Your part in the shuffle", "Your receipts"])
        assert "contradicted" not in str(visit.context.storage_state()), REWRITTEN
        assert visit.errors == []


def test_a_tournament_goes_on_to_its_end_and_the_log_only_grows(server, kept, release, tmp_path):
    if "tournament" not in kept:
        assert release in ("0.1.0", "0.2.0"), "only these had neither"
        return
    path, transport = kept["tournament"]["path"], OverHttp(server.url)
    entrants = [User(transport, token) for token in kept["tournament"]["tokens"]]
    entrants = [User(transport, it.token, it.get("/me")) for it in entrants]
    assert not list(lost(kept["tournament"]["standings"], entrants[0].get(f"{path}/standings")))
    play_round(entrants, path, 2)
    eventually(lambda: entrants[0].get(path)["status"] == "finished")
    assert json.loads(watch_the_log(server, tmp_path, kept["log_state"]))["rewrites"] == []


def test_its_games_finish_and_the_audit_is_clean(server, kept):
    """It comes last, as it changes what the others read."""
    ada, bob = (User(OverHttp(server.url), kept["tokens"][name]) for name in ("ada", "bob"))
    games = {f"/games/{it['id']}": it["status"] for it in ada.listed("/games")}
    assert set(games.values()) == {"waiting", "active", "finished"}
    for game, status in games.items():
        if status == "waiting":
            ada.post(f"{game}/start")
        play([ada, bob], game, 1000)
        assert ada.get(game)["status"] == "finished"
    audited = run("audit", "--data-dir", server.data, "--json")
    assert audited.returncode == 0, audited.stdout + audited.stderr
    assert json.loads(audited.stdout)["games"] > len(games)
