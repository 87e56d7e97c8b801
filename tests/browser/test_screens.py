"""The screens around the table, and what must hold on all of them."""

from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP, SMALL_PHONE
from tests.browser.screens import people, walk
from tests.support.api import seat


def faults_in_both_themes(visit):
    """The themes differ only in their colors, so the dark one gets only the checks of those."""
    faults = visit.accessibility_faults()
    visit.page.emulate_media(color_scheme="dark")
    faults += visit.page.evaluate(
        "axe.run({runOnly: ['color-contrast', 'link-in-text-block'], preload: false,"
        " resultTypes: ['violations']}).then((it) => it.violations)"
    )
    visit.page.emulate_media(color_scheme="light")
    return faults


def test_axe_finds_nothing_and_nothing_is_wider_than_a_phone(server, visit_as):
    faults = {}
    for name, visit in walk(server, lambda user: visit_as(user, size=SMALL_PHONE)):
        faults[name] = faults_in_both_themes(visit)
        if visit.page.evaluate("document.documentElement.scrollWidth") > SMALL_PHONE["width"]:
            faults[name].append("too wide")
        # Only the table has a part that a phone does not show.
        if name == "table-10":
            visit.page.set_viewport_size(DESKTOP)
            faults[name] += faults_in_both_themes(visit)
            visit.page.set_viewport_size(SMALL_PHONE)
    assert len(faults) > 20 and {name: it for name, it in faults.items() if it} == {}


def test_the_theme_and_the_browsers_own_bars_follow_the_system(visit_as):
    page = visit_as(None).open().page
    bars = """[...document.querySelectorAll("[name=theme-color]")]
        .find((it) => matchMedia(it.media).matches).content"""
    for theme, color in (("light", "#f7f4ed"), ("dark", "#0d1220")):
        page.emulate_media(color_scheme=theme)
        expect(page.locator("html")).to_have_css("--page", color)
        assert page.evaluate(bars) == color


def test_a_new_game_has_the_options_that_were_picked(server, visit_as):
    ada = server.guest()
    visit = visit_as(ada).open("/new")
    visit.foresee("status of 400")
    page = visit.page
    page.get_by_role("radio", name="Party").check()
    page.get_by_text("House rules", exact=True).click()
    page.get_by_role("switch", name="Partners").check()
    page.get_by_text("Cards, scoring and time").click()
    page.get_by_role("spinbutton", name="Turn", exact=True).fill("60")
    page.get_by_label("Card to take out").select_option("wild-draw4")
    visit.press("Take out", "Write on a card")
    page.get_by_label("Name of card 1").fill("Ouch")
    page.get_by_label("What it does").select_option("next_draws")
    page.get_by_label("Cards drawn", exact=True).fill("3")
    visit.press("Create and invite")
    visit.sees("Partners need an even number of seats")

    visit.press("Add a player", "Add a player")
    page.get_by_label("Player 4", exact=True).select_option("hard")
    visit.press("Create and invite")
    visit.sees("Waiting for 2 players")
    (game,) = ada.get("/games")["results"]
    picked = {
        "partners": True,
        "seven_o": True,
        "turn_seconds": 3600,
        "remove_cards": ["wild-draw4"],
        "custom_cards": [{"name": "Ouch", "effect": "next_draws", "count": 3}],
    }
    assert {name: game["rules"][name] for name in picked} == picked
    assert game["seats"][3]["bot"] == "hard" and game["seats"][0]["entropy"]

    visit.press("Easy bot")
    visit.sees("Waiting for 1 player")
    visit.press("Medium bot")
    visit.sees("Round 1", "h1")


def test_an_invitation_by_name_arrives_live(server, visit_as):
    ada, bob = people(server, None, None)
    host, friend = visit_as(ada).open(seat([ada], seats=3)), visit_as(bob).open()
    friend.sees("You have no games yet")
    host.page.get_by_label("Or invite by name").fill(bob.player["username"])
    host.press("Invite")
    friend.follow(ada.player["username"])
    friend.press("Take a seat")
    host.press("Deal now")
    friend.sees("Round 1", "h1")
    assert all(it["entropy"] for it in ada.get("/games")["results"][0]["seats"])


def test_a_guest_keeps_their_games_and_signs_in_elsewhere(server, visit_as):
    guest, other = server.guest(), server.guest()
    seat([guest], ["red-1 red-2 red-3", "red-4"], bots=["easy"])
    seat([other], seats=2)
    phone, laptop = visit_as(guest).open("/account"), visit_as(other).open("/sign-in")

    def submit(visit, title, password):
        form = visit.page.locator("form", has_text=title)
        form.get_by_label("Name").fill("Grace")
        form.get_by_label("Password").fill(password)
        form.get_by_role("button").first.click()

    submit(phone, "Keep your games", "correct horse")
    phone.sees("Your password is saved")
    phone.open().sees("You hold 3 cards")
    laptop.foresee("status of 401")
    submit(laptop, "I have an account", "wrong horse")
    laptop.page.get_by_role("alert").wait_for()
    submit(laptop, "I have an account", "correct horse")
    laptop.sees("You hold 3 cards")

    laptop.open("/account").press("Sign out")
    laptop.sees("Only you so far")
    assert len(guest.get("/me/devices")["results"]) == 1
    laptop.open("/account").page.get_by_text("Delete this account").click()
    laptop.press("Delete it for good")
    laptop.sees("No sign-up")
    assert other.call("GET", "/me").status == 401

    phone.foresee("status of 401")
    phone.open("/new").sees("New game")
    guest.ok("DELETE", "/me")
    phone.open().sees("You were signed out")
    phone.follow("Go to my games")
    phone.sees("No sign-up")


def test_the_docs_page_plays_a_move_with_nothing_typed(server, visit_as):
    visit = visit_as(None, size=DESKTOP)
    page = visit.page
    page.goto(f"{server.url}/docs")

    def run(link, operation, example=None):
        page.get_by_role("link", name=link, exact=True).click()
        block = page.locator(f"#operations-{operation}")
        if example:
            block.locator(".examples-select select").first.select_option(label=example)
        with page.expect_response(lambda it: it.request.method == "POST") as sent:
            block.get_by_role("button", name="Execute").click()
        expect(block.locator(".live-responses-table .response .response-col_status")).to_have_text(
            "201"
        )
        return sent.value.request.post_data

    assert "<" not in run("signing up", "players-createPlayer", "With a password")
    faults = visit.accessibility_faults(".info, #operations-players-createPlayer")
    assert [it for it in faults if it[1] != "moderate"] == []
    run("make a game", "games-createGame")
    run("a move", "play-makeMove")
