"""Other people in the browser: inviting them, and keeping them away."""

from playwright.sync_api import expect

from tests.browser.screens import people
from tests.support.api import seat
from tests.support.own_bots import PAGES_BOT, SIGN_UP_AND_PLAY, running
from tests.support.server import eventually, run

PASSWORD = "plum tree lantern"


def test_a_block_and_a_report_lead_to_a_ban(server, visit_as):
    ada, pest = people(server, None, "Rude <b>Rob")
    game = seat([pest, ada], visibility="public")
    pest.move(game, "resign")
    table = pest.create(seats=2, visibility="public")
    pest.invite(ada, table)

    visit = visit_as(ada).open()
    visit.sees("Decline")
    visit.open(game).follow("Rude <b>Rob")
    visit.sees("1 game: won 1, lost 0")
    visit.press("Block", "Report")
    visit.page.get_by_label("What is wrong").select_option("harassment")
    visit.page.get_by_label("What happened").fill("He will not stop.")
    visit.press("Send the report")
    visit.sees("Your report is in the moderators")
    visit.open("/friends").sees("Rude <b>Rob", "[aria-label=Blocked]")
    visit.open().sees("You won!")
    assert visit.page.locator(f"a[href='#{table}']").count() == 0

    arguments = ("manage", "createsuperuser", "--noinput", "--username=mo", "--email=m@example.org")
    made = run(*arguments, UNO_DATA_DIR=str(server.data), DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    assert made.returncode == 0, made.stderr
    moderator = visit_as(None)
    page = moderator.page
    page.goto(f"{server.url}/admin/games/report/")
    page.get_by_label("Username").fill("mo")
    page.get_by_label("Password").fill(PASSWORD)
    moderator.press("Log in")
    moderator.follow("Rude <b>Rob")
    moderator.sees("He will not stop.", "#content")
    assert moderator.accessibility_faults() == []
    page.get_by_role("link", name="Ban", exact=True).click()
    page.get_by_label("Reason").fill("Leave people alone.")
    moderator.press("Ban")
    moderator.sees("0 reports", "#content")
    page.goto(f"{server.url}/admin/games/moderatoraction/")
    moderator.sees("Leave people alone.", "#result_list")

    banned = visit_as(None)
    banned.foresee("status of 403")
    session = {"token": pest.token, "player": pest.player}
    banned.open().page.evaluate("(it) => localStorage['uno.session'] = JSON.stringify(it)", session)
    banned.open("/friends").sees("Leave people alone.")


def test_a_friend_is_found_invited_and_sent_away_again(server, visit_as):
    ada, bob = (server.guest().sign_up(name, PASSWORD) for name in ("Ada Finds", "Bob Found"))
    visit = visit_as(ada).open("/friends")
    visit.foresee("status of 403")
    visit.page.get_by_label("Find a player by name").fill(" bob found")
    visit.press("Find", "Add to friends")
    visit.sees("Remove from friends")

    bob.ok("PATCH", "/me", {"invitations": "nobody"})
    visit.open("/friends").follow("Invite Bob Found")
    visit.page.get_by_role("radio", name="Slow").check()
    visit.page.get_by_role("switch", name="Rated").check()
    assert visit.accessibility_faults() == []
    visit.press("Send the invitation")
    visit.sees("They are not taking invitations")
    assert ada.listed("/games") == []
    his = visit_as(bob).open("/friends")
    with his.page.expect_response("**/api/v1/me"):
        his.page.get_by_label("Who may invite me").select_option("anyone")
    visit.press("Send the invitation")
    visit.sees("This game will be rated")
    visit.sees("1 day a turn")
    his.foresee("status of 404")
    his.open(f"/games/{bob.listed('/me/invitations')[0]['id']}").button("Decline").wait_for()
    visit.press("Withdraw Bob Found")
    his.sees("Your invitation to this game was withdrawn")

    game = ada.create(seats=3)
    visit.open(game).sees("Waiting for 2 players")
    visit.press("Invite Bob Found")
    visit.button("Withdraw Bob Found").wait_for()
    bob.post(f"{game}/join")
    visit.press("Remove")
    expect(visit.page.locator(".seat-list .open")).to_have_count(2)
    assert bob.listed("/games") == []


def test_the_pages_bot_is_found_invited_and_marked(server, visit_as, tmp_path):
    (tmp_path / "mine.py").write_text(PAGES_BOT)
    with running(SIGN_UP_AND_PLAY, tmp_path, server) as bot:
        eventually(lambda: "plays as Robin" in bot.log.read_text())
        visit = visit_as(server.guest()).open("/friends")
        visit.page.get_by_label("Find a player by name").fill("Robin")
        visit.press("Find")
        visit.sees("Robin (bot)", "h1")
        visit.follow("Invite to a game")
        visit.press("Send the invitation")
        visit.sees("Robin (bot)", ".felt .seat")


def test_a_game_opens_though_its_table_closes_while_entropy_is_on_its_way(server, visit_as):
    friend = server.guest()
    visit = visit_as(server.guest()).open(f"/players/{friend.id}")

    def join_first(route):
        friend.post(route.request.url.split("/api/v1")[1].replace("/entropy", "/join"))
        route.continue_()

    visit.page.route("**/entropy", join_first, times=1)
    visit.follow("Invite to a game")
    visit.press("Send the invitation")
    visit.sees(friend.player["username"], ".felt .seat")
