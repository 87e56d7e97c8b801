"""Before the deal, in the browser: hosting, quick match, rematches, and losing a seat."""

import re

from playwright.sync_api import expect

from tests.browser.screens import people
from tests.support.api import seat


def test_an_organiser_makes_a_named_game_fills_it_and_watches_it(server, visit_as):
    ada, bob, pest = people(server, None, None, None)
    ada.block(pest)
    visit = visit_as(ada).open("/new")
    visit.foresee("status of 403")
    page = visit.page
    page.get_by_role("radio", name="Quick").check()
    page.get_by_role("switch", name="I play too").uncheck()
    page.get_by_role("switch", name="Rated").check()
    page.get_by_label("A name for the game").fill("<i>Cup</i>, table 1")
    visit.press("Create and invite")
    for text in ("Waiting for 2 players", "<i>Cup</i>, table 1", "5 cards each", "will be rated"):
        visit.sees(text)
    for user, said in ((pest, "You have blocked them"), (bob, "Invited, with a seat held")):
        page.get_by_label("Or invite by name").fill(user.player["username"])
        page.get_by_role("button", name="Invite", exact=True).click()
        visit.sees(said)
    assert visit.accessibility_faults() == []

    friend, link = visit_as(bob), page.get_by_label("Invite link").input_value()
    for ending in (".", "),", "%E2%80%9D"):
        friend.open("/record").page.goto(link + ending)
        friend.sees(f"Join {ada.player['username']}", "h1")
    friend.press("Take a seat")
    visit.sees("will not be rated: a guest plays")
    visit.open().follow("<i>Cup</i>, table 1")
    visit.press("Easy bot")
    visit.sees("You are watching")


def test_whoever_is_removed_leaves_or_blocks_is_told_so_and_offered_no_seat(server, visit_as):
    ada, bob = people(server, None, None)
    public, private = seat([ada, bob], seats=3, visibility="public"), seat([ada, bob], seats=3)
    visit = visit_as(bob).open(public)
    visit.foresee("status of 404")
    visit.button("Leave").wait_for()
    ada.post(f"{public}/remove-player", {"seat": 1})
    visit.sees("The host has removed you")
    assert visit.button("Take a seat").count() == 0
    visit.open(f"/join/{ada.get(public)['invite_code']}").sees("You cannot take a seat")

    visit.open(private).press("Leave")
    visit.sees("Play now")
    visit.page.go_back()
    visit.sees("You have left this game")
    visit.open(public).follow(ada.player["username"])
    visit.press("Block")
    visit.button("Unblock").wait_for()
    visit.page.go_back()
    visit.sees("You have blocked someone at this table")
    ada.post(f"{public}/cancel")


def test_a_newcomer_gives_a_name_and_their_search_outlasts_a_host(server, visit_as):
    (ada,) = people(server, None)
    hosted = ada.create(seats=7, preset="quick", visibility="public")
    visit = visit_as(None).open("/quick-match")
    visit.page.get_by_label("Your name").fill("Newly Named")
    visit.page.get_by_label("Players, with you").select_option("7")
    visit.press("Find a table")
    visit.sees("Waiting for 5 players")
    assert ada.get(hosted)["seats"][1]["player"]["username"] == "Newly Named"

    ada.post(f"{hosted}/cancel")
    visit.sees("Waiting for 6 players")
    expect(visit.page.get_by_role("button", name=re.compile("Cancel|Deal|bot"))).to_have_count(0)
    visit.press("Leave")
    visit.sees("You have no games yet")


def test_a_rematch_is_named_can_be_declined_and_goes_when_it_is_cancelled(server, visit_as):
    ada, bob = people(server, None, None)
    bob.move(game := seat([ada, bob]), "resign")
    visit = visit_as(ada).open(game)
    visit.sees("is not rated: it was not made as a rated game")
    offer = bob.post(f"{game}/rematch")["id"]
    visit.sees("offers a rematch")
    bob.post(f"/games/{offer}/cancel")
    visit.button("Play again").wait_for()

    offer = bob.post(f"{game}/rematch")["id"]
    visit.open().sees("offers a rematch", "[aria-label=Invitations]")
    visit.open(game).press("Decline")
    visit.button("Join the rematch after all").wait_for()
    assert bob.listed(f"/games/{offer}/invitations")[0]["state"] == "declined"
