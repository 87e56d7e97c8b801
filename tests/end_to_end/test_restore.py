"""One server is backed up during play, goes on for a while, and is then restored."""

from types import SimpleNamespace

import httpx
import pytest

from tests.support.api import OverHttp, User, notices, seat
from tests.support.mail import smtp_server
from tests.support.receivers import Http1, Receiver
from tests.support.server import Server, eventually, run

PASSWORD, NEW_PASSWORD = "plum tree lantern", "fig bush candle"
APPOINT = f"""
from django.contrib.auth.models import User
User.objects.create_superuser("mo", password="{PASSWORD}")
"""


def sign_in(nobody, name, password):
    return nobody.call("POST", "/tokens", {"username": name, "password": password})


def admins_session(server):
    assert run("manage", "shell", "-c", APPOINT, UNO_DATA_DIR=str(server.data)).returncode == 0
    with httpx.Client(base_url=server.url, trust_env=False) as admin:
        token = admin.get("/admin/login/").cookies["csrftoken"]
        form = {"csrfmiddlewaretoken": token, "username": "mo", "password": PASSWORD}
        return admin.post("/admin/login/", data=form).cookies["sessionid"]


def opens_the_admin(server, session):
    headers = {"Cookie": f"sessionid={session}"}
    return httpx.get(f"{server.url}/admin/", headers=headers, trust_env=False).is_success


def count(server, query):
    with server.cursor() as cursor:
        return cursor.execute(f"SELECT count(*) FROM {query}").fetchone()[0]


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    it = SimpleNamespace(folder=tmp_path_factory.mktemp("story"))
    with smtp_server() as it.mail, Receiver(Http1) as it.hook:
        settings = {
            "EMAIL_URL": f"smtp://127.0.0.1:{it.mail.port}",
            "UNO_WEBHOOK_NETWORKS": "127.0.0.1",
        }
        with Server(it.folder, **settings) as server:
            before_the_backup(it, server)
            it.backup = it.folder / "backup.tar"
            assert run("backup", it.backup, "--data-dir", server.data).returncode == 0
            after_the_backup(it, server)
        # As the manual says to do.
        it.old = server.data.rename(it.folder / "data.old")
        it.restored = run("restore", it.backup, "--data-dir", server.data, **settings)
        assert (it.restored.returncode, it.restored.stderr) == (0, "")
        it.mail.refusals.clear()
        it.hook.received.clear()
        with server:
            it.server, it.nobody = server, User(OverHttp(server.url))
            yield it


def before_the_backup(it, server):
    nobody = User(OverHttp(server.url))
    it.ada, it.bob = (nobody.sign_up(name, PASSWORD) for name in ("ada", "bob"))
    it.leaver, it.pest, it.victim = (nobody.sign_up(name) for name in ("lee", "pat", "vic"))
    it.lost_phone = User(nobody.transport, sign_in(nobody, "ada", PASSWORD).body["token"])
    it.spent_code = it.bob.post("/me/recovery-code", {})["code"]
    it.hook.reply = lambda request: (503, None, {})
    it.mail.refusals += ["451 Later"] * 20
    it.ada.ok("PUT", "/me/push", {"channel": "webhook", "address": it.hook.url})
    it.leaver.ok("PATCH", "/me", {"email": "lee@example.org"})
    it.game = seat([it.ada, it.bob], visibility="public")
    it.waiting = seat([it.ada], seats=2, visibility="public")
    it.pests_table = seat([it.pest], seats=2, visibility="public")
    assert it.ada.get(it.game)["rated"]
    eventually(lambda: it.hook.received and len(it.mail.refusals) < 20, 30)
    it.session = admins_session(server)
    assert opens_the_admin(server, it.session)
    with server.cursor() as cursor:
        (stored,) = cursor.execute("SELECT session_key FROM django_session").fetchone()
    it.stored_session_opens = opens_the_admin(server, stored)


def after_the_backup(it, server):
    nobody = User(OverHttp(server.url))
    it.bob.move(it.game, "resign")
    eventually(lambda: it.bob.call("GET", f"{it.game}/log-proof").status == 200)
    it.leaver.ok("DELETE", "/me")
    it.ada.ok("PATCH", "/me", {"password": NEW_PASSWORD, "current_password": PASSWORD})
    it.new_phone = User(nobody.transport, sign_in(nobody, "ada", NEW_PASSWORD).body["token"])
    it.new_code = it.bob.post("/me/recovery-code", {})["code"]
    it.bob.ok("PATCH", "/me", {"username": "robert"})
    it.ada.block(it.pest)
    it.newcomer = nobody.sign_up()
    assert run("rotate-key", "--data-dir", server.data).returncode == 0
    # The server still signs with the last key, which is no reason to refuse.
    assert run("backup", it.folder / "rotated", "--data-dir", server.data).returncode == 0
    with server.cursor() as cursor:
        ban = "UPDATE players_player SET banned_until = now() + '1 day', ban_reason = 'No.'"
        cursor.execute(f"{ban} WHERE username = 'pat'")
        cursor.execute("UPDATE auth_user SET is_active = false")
        cursor.execute("INSERT INTO players_spentidtoken (digest) VALUES ('spent')")
        # The mistake that calls for the restore.
        cursor.execute("DELETE FROM players_token WHERE player_id = %s", [it.victim.id])
        cursor.execute("DELETE FROM players_player WHERE username = 'vic'")


def test_deletions_revocations_and_bans_are_applied_again(story):
    for gone in (story.leaver, story.lost_phone, story.newcomer):
        assert gone.call("GET", "/me").status == 401
    assert story.pest.call("GET", "/games").refusal == (403, "banned")
    assert sign_in(story.nobody, "ada", PASSWORD).status == 401
    assert sign_in(story.nobody, "ada", NEW_PASSWORD).status == 201
    assert len(story.new_phone.listed("/me/blocks")) == 1
    assert count(story.server, "auth_user WHERE is_active") == 0


def test_nobody_is_left_waiting_at_a_banned_players_table(story):
    assert story.bob.get(story.pests_table)["end_reason"] == "stopped"


def test_so_are_changes_to_the_other_ways_in(story):
    for name in ("robert", "bob"):
        assert sign_in(story.nobody, name, PASSWORD).body["player"]["username"] == "robert"
    for code, status in ((story.spent_code, 401), (story.new_code, 201)):
        assert story.nobody.call("POST", "/tokens", {"recovery_code": code}).status == status
    assert count(story.server, "players_spentidtoken WHERE digest = 'spent'") == 1
    cookie = {"Cookie": f"uno_sessions={story.lost_phone.token}.{story.new_phone.token}"}
    restored = story.nobody.post("/sessions", headers=cookie)["results"]
    assert [it["token"] for it in restored] == [story.new_phone.token]


def test_an_account_that_was_lost_by_mistake_is_back(story):
    assert story.victim.get("/me")["username"] == "vic"


def test_running_games_are_unrated_and_their_players_are_told(story):
    running, waiting = story.bob.get(story.game), story.bob.get(story.waiting)
    assert (running["status"], running["rated"]) == ("active", False)
    assert running["unrated_because"] == waiting["unrated_because"] == "restored"
    assert notices(story.bob, story.game)[-1] == "game_restored"


def test_a_key_that_was_rotated_stays_so(story):
    assert len(story.nobody.get("/keys")["keys"]) == 2


def test_a_backup_signs_nobody_in(story):
    assert not story.stored_session_opens
    assert count(story.server, "django_session") == 0


def test_no_pending_mail_or_push_goes_out(story):
    assert count(story.server, "players_letter") == 0
    assert count(story.server, "games_delivery WHERE due_at IS NOT NULL") == 0
    assert count(story.server, "games_delivery WHERE last_error LIKE '%restored%'") > 0
    assert (story.hook.received, story.mail.envelopes) == ([], [])


def test_the_report_says_what_was_done(story):
    said = story.restored.stdout
    for line in (
        str(story.old),
        "Accounts deleted: 1.",
        "are gone: 1.",
        "are back: 1.",
        "log, from 1 entries",
    ):
        assert line in said
    assert "Could not know" not in said


def test_without_the_old_folder_it_says_what_it_cannot_know(story, tmp_path):
    restored = run("restore", story.backup, "--data-dir", tmp_path / "a", "--old", "none")
    unknown = restored.stdout.partition("Could not know:")[2]
    assert "Who has since deleted their account" in unknown and "`rotate-key`" in unknown


def test_a_server_that_is_stopped_and_moved_keeps_its_games_rated(story, tmp_path):
    assert run("backup", tmp_path / "last", "--data-dir", story.old).returncode == 0
    said = run("restore", tmp_path / "last", "--data-dir", tmp_path / "a").stdout
    assert "whose players are told: 0." in said


def test_a_database_that_never_had_this_backup_is_not_taken_for_the_old_one(story, tmp_path):
    assert run("backup", tmp_path / "later", "--data-dir", story.server.data).returncode == 0
    refused = run("restore", tmp_path / "later", "--data-dir", tmp_path / "a", "--old", story.old)
    assert "not made from the old database" in refused.stderr
    assert list((tmp_path / "a").iterdir()) == []
