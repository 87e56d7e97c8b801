"""Finding a game, waiting for it, and playing it again."""

from playwright.sync_api import expect

from tests.browser.screens import people
from tests.support.api import seat


def test_a_new_visitor_sees_public_games_which_stay_current_and_finds_a_table(server, visit_as):
    ada, bob, cat = people(server, None, None, None)
    running = seat([bob, cat], visibility="public")
    visit = visit_as(None).open()
    visit.sees(cat.player["username"], "[aria-label='Being played now']")
    for host in (*people(server, *[None] * 11), ada):
        host.create(seats=2, preset="slow", visibility="public")
    # Being shown again ends the wait for the next reading.
    visit.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    visit.sees(ada.player["username"], "[aria-label='Open to anyone']")
    rows = visit.page.locator("[aria-label='Open to anyone'] li")
    expect(rows).to_have_count(10)
    visit.press("More open tables")
    expect(rows.nth(11)).to_be_visible()
    assert visit.page.evaluate("localStorage['uno.session']") is None

    visit.follow("Find players")
    visit.page.get_by_role("radio", name="Slow").check()
    visit.sees("7 days if a turn takes 6 hours. It ends 30 days after the deal")
    visit.press("Find a table")
    visit.sees("Ends in 30 days")
    visit.open(running).sees("You are watching")


def test_only_deal_now_deals_and_cancelling_on_people_asks_first(server, visit_as):
    ada, bob = people(server, None, None)
    game = ada.create(seats=3, start="by_host")
    visit = visit_as(ada).open(game)
    visit.button("Easy bot").dblclick(delay=150)
    visit.sees("Waiting for 1 player")
    visit.press("Easy bot")
    visit.sees("Ready to deal")
    visit.page.reload()
    # The second half of a double tap that began on another button.
    visit.button("Deal now").dispatch_event("click", {"detail": 2})
    visit.button("Remove").first.click()
    visit.sees("Waiting for 1 player")

    bob.post(f"{game}/join", {"invite_code": ada.get(game)["invite_code"]})
    visit.sees("Ready to deal")
    visit.press("Cancel the game", "Keep waiting")
    assert ada.get(game)["status"] == "waiting"
    visit.press("Cancel the game", "Cancel it")
    visit.sees("The host cancelled it")


def test_the_host_and_an_invitee_are_told_what_happened(server, visit_as):
    ada, bob, cat = people(server, None, None, None)
    game = ada.create(seats=2)
    for user in (bob, cat):
        ada.invite(user, game)
    bob.post(f"{game}/decline")
    host, invitee = visit_as(ada).open(game), visit_as(cat)
    host.page.get_by_label("Or invite by name").fill(bob.player["username"].upper())
    host.press("Invite")
    host.sees(f"{bob.player['username']} has declined, and is not asked again")
    host.sees("Declined", "ul.people")

    invitee.foresee("status of 404")
    link = f"{server.url}/#/join/{ada.get(game)['invite_code']}"
    for pasted in (f"{link}/", f"{link}?from=chat/app"):
        invitee.open().page.get_by_label("Invite code").fill(pasted)
        invitee.press("Join")
        invitee.sees("Take a seat")
    invitee.open().sees("Invitations")
    invitee.page.goto(f"{link}/?from=chat")
    invitee.sees("Take a seat")
    invitee.open(game).sees("Waiting for 1 player")
    host.press("Easy bot")
    invitee.sees("This game has started without you")


def test_the_form_shows_what_will_be_played_and_a_vacation_what_it_stops(server, visit_as):
    ada, bob = people(server, None, None)
    seat([ada, bob])
    visit = visit_as(ada).open("/new")
    page = visit.page
    page.get_by_text("Cards, scoring and time").click()
    page.get_by_label("Hand size").fill("3")
    page.get_by_role("radio", name="Slow").check()
    expect(page.get_by_label("Hand size")).to_have_value("7")
    visit.sees("7 days if a turn takes 6 hours")
    page.get_by_label("Most rounds").fill("")
    page.get_by_role("spinbutton", name="Time limit").fill("")
    page.keyboard.press("Tab")
    visit.sees("5 months if a turn takes 6 hours")
    visit.press("Create and invite")
    visit.sees("Waiting for 1 player")
    rules = ada.get("/games?status=waiting")["results"][0]["rules"]
    wanted = {"hand_size": 7, "max_rounds": None, "time_limit_seconds": None, "vacations": True}
    assert rules.items() >= wanted.items()

    visit.open("/account").sees("Only you so far", "[aria-label='It stops these']")
    visit.sees(bob.player["username"], "[aria-label='It does not stop these']")


def test_the_offer_of_a_rematch_comes_to_the_result_screen(server, visit_as):
    ada, bob = people(server, None, None)
    game = seat([ada, bob], ["red-1", "blue-9"], rules={"time_limit_seconds": 1})
    visit = visit_as(ada).open(game)
    visit.sees("The time limit was reached, so the hands were counted")
    new = bob.post(f"{game}/rematch")["id"]
    visit.sees(f"{bob.player['username']} offers a rematch")
    visit.press("Accept the rematch")
    expect(visit.page).to_have_url(f"{server.url}/#/games/{new}")
    visit.open(game).follow("Watch the replay")
    visit.sees("Chosen cards", ".verdict")
