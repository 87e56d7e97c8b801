"""Playing, in Chromium, against the real server and worker."""

from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP
from tests.browser.screens import FILLER, people
from tests.support.api import seat
from tests.support.server import eventually

MARKUP = '<img src=x onerror=alert(1)><b>"&amp;'


def test_two_browsers_and_a_bot_finish_a_round_with_a_challenge_and_a_caught_uno(server, visit_as):
    host = server.guest().sign_up("Hostess")
    # The bot never has more than one card that fits, so it has no choice to make.
    hands = ["wild-draw4 red-3", "green-2 green-3", "green-8 yellow-9 blue-9"]
    draw = f"green-skip green-skip green-draw2 green-1 {FILLER}"
    game = seat([host], hands, draw=draw, seats=3, bots=["easy"], rules={"max_rounds": 1})
    ada, bob = visit_as(host, size=DESKTOP).open(game), visit_as(None)
    bob.page.goto(ada.page.get_by_label("Invite link").input_value())
    bob.press("Continue as a guest")
    bob.page.get_by_label("Your name").fill("Visitor")
    bob.press("Take a seat")

    ada.press("UNO!")
    ada.play("Wild Draw Four", "Green")
    bob.sees("Challenge if you think Hostess held red")
    bob.press("Challenge")
    bob.sees("It was a bluff!", "dialog")
    expect(bob.page.locator("dialog").get_by_role("img")).to_have_accessible_name("Red 3")
    bob.press("Go on")
    ada.holds("Red 3", "Green 1", "Green Skip", "Green Skip", "Green Draw Two")

    bob.play("Green 2")
    bob.sees("Call UNO before you are caught")
    ada.press("Catch!")
    bob.hears("Hostess caught you without UNO!")
    bob.holds("Green 3", "Blue 4", "Blue 5", "Blue 6", "Blue 7")
    ada.hears("Easy bot played Green 8.")

    for card in ("Green Skip", "Green Skip", "Green Draw Two", "Green 1"):
        ada.play(card)
    ada.press("UNO!")
    # He has heard those words before, so only a second time shows that this call is made.
    expect(bob.page.locator("#announcer p", has_text="Hostess called UNO!")).to_have_count(2)
    bob.play("Green 3")
    ada.play("Red 3")
    ada.sees("You won!", "h1")
    bob.sees("Hostess won", "h1")
    assert host.get(game)["winners"] == [0]

    ada.press("Play again")
    ada.sees("Waiting for 1 player")
    bob.press("Accept the rematch")
    ada.sees("Round 1", "h1")


def test_every_other_move_can_be_made(server, visit_as):
    ada, bob, cat = people(server, None, None, None)
    hands = ["red-5 blue-1", "red-7 red-draw2 red-5 wild-custom-1 green-9", "wild-draw4 green-2"]
    rules = {"custom_cards": [{"name": "Again", "effect": "extra_turn"}]}
    draw = f"wild-swap red-9 green-3 green-4 {FILLER}"
    game = seat([ada, bob, cat], hands, None, draw, preset="party", rules=rules)
    visit, name = visit_as(ada).open(game), cat.player["username"]

    # The first card is Swap Hands.
    visit.pick("Red", bob.player["username"])
    visit.play("Again", "Red")
    visit.press("Draw")
    visit.sees("You drew Red 9")
    visit.press("Keep it")
    visit.hears("You kept the card.")

    bob.move(game, "play", "red-5", uno=True)
    visit.sees("You can jump in!")
    visit.play("Red 5")
    visit.hears(f"You jumped in ahead of {name}.")
    bob.move(game, "draw")
    cat.move(game, "draw")
    visit.play("Red 7", name)
    visit.holds("Green 2", "Green 4", "Wild Draw Four")

    bob.move(game, "draw")
    cat.move(game, "play", "red-draw2")
    visit.button("Take 2").wait_for()
    visit.play("Wild Draw Four", "Green")
    visit.hears("6 cards wait for")
    bob.move(game, "accept_draw")
    cat.move(game, "play", "green-9", uno=True)
    visit.sees("Your turn")
    visit.press("Settings", "Resign…")
    visit.page.get_by_role("button", name="Resign", exact=True).click()
    visit.sees("You resigned, and are watching.")


def test_a_waiting_draw_can_be_taken(server, visit_as):
    ada, bob = people(server, None, None)
    game = seat([bob, ada], ["wild-draw4 red-1 red-2", "green-1"], draw=FILLER)
    bob.move(game, "play", "wild-draw4", color="red")
    visit = visit_as(ada).open(game)
    visit.press("Take 4")
    visit.holds("Green 1", "Blue 4", "Blue 5", "Blue 6", "Blue 7")


def test_the_settings_can_call_uno_and_make_forced_moves(server, visit_as):
    ada, bob = people(server, None, None)
    game = seat([ada, bob], ["red-1 green-2", "red-3 red-8 red-9"], draw=FILLER)
    visit = visit_as(ada).open(game)
    visit.press("Settings")
    visit.page.get_by_role("switch", name="Call UNO for me").check()
    visit.page.get_by_label("When I have nothing to play").select_option("draw")
    visit.press("Close")
    visit.hears("You turned forced moves on.")

    visit.play("Red 1")
    visit.hears("You called UNO!")
    bob.move(game, "play", "red-3")
    visit.holds("Green 2", "Blue 4")


def test_someone_who_was_away_reads_what_happened_and_comes_back(server, visit_as):
    ada, bob = people(server, None, None)
    # His clock is stopped, so that only hers runs out.
    bob.post("/me/vacation", {"days": 1})
    rules = {"turn_seconds": 1, "vacations": True}
    game = seat([ada, bob], ["green-1 green-2", "green-3 green-4"], "red-0", FILLER, rules=rules)
    visit = visit_as(ada)
    for turn in range(3):
        eventually(lambda: bob.get(game)["turn"] == 1)
        if turn == 0:
            visit.open(game).hears("You ran out of time.")
            visit.open().sees("In play")
        if turn < 2:
            bob.move(game, "draw")

    visit.page.get_by_role("link", name="A bot is playing for you").click()
    visit.sees("A bot took over for you.", "dialog")
    visit.press("Back to the table", "I\u2019m back")
    visit.hears("You came back.")
    assert ada.get(game)["seats"][0]["state"] == "playing"


def test_the_keyboard_plays_and_keeps_its_place_through_live_updates(server, visit_as):
    ada, bob = people(server, None, None)
    hands = ["red-1 green-2 blue-3 wild", "red-draw2 red-9 red-8"]
    game = seat([ada, bob], hands, draw="red-0 yellow-5", position={"turn": 1})
    visit = visit_as(ada, size=DESKTOP).open(game)
    keys, focused = visit.page.keyboard, visit.page.locator(":focus")
    visit.sees("to play")
    for key in ("Tab", "Tab", "Tab", "ArrowRight"):
        keys.press(key)
    expect(focused).to_have_accessible_name("Green 2")

    bob.move(game, "play", "red-draw2")
    bob.move(game, "play", "red-9")
    visit.hears("Your turn")
    expect(focused).to_have_accessible_name("Green 2")

    for key in ("ArrowUp", "Enter", "Escape"):
        keys.press(key)
    expect(focused).to_have_accessible_name("Wild, playable")
    for key in ("Enter", "Tab", "Enter"):
        keys.press(key)
    visit.hears("You played Wild and named yellow.")
    expect(focused).to_have_accessible_name("Blue 3")


def test_countdowns_go_by_the_servers_clock(server, visit_as):
    ada, bob = people(server, None, None)
    rules = {"turn_seconds": 1800, "uno_grace_seconds": 1200}
    game = seat([bob, ada], ["red-1 red-2", "red-3 red-4 red-5"], rules=rules)
    bob.move(game, "play", "red-1")
    visit = visit_as(ada)
    visit.page.add_init_script("{ const { now } = Date; Date.now = () => now() + 5 * 3600e3; }")

    visit.open(game).sees("29:", ".prompt .clock")
    expect(visit.button("Catch in 19:")).to_be_disabled()


def test_markup_in_a_name_or_on_a_card_stays_text(server, visit_as):
    (ada,), marked = people(server, None), server.guest().sign_up(MARKUP)
    rules = {"custom_cards": [{"name": MARKUP, "effect": "extra_turn"}], "max_rounds": 1}
    game = seat([marked, ada], ["wild-custom-1 red-1", "red-2"], rules=rules)
    visit = visit_as(ada, size=DESKTOP).open()

    def shows_it(where):
        visit.sees(MARKUP, where)
        expect(visit.page.locator("img[src=x]")).to_have_count(0)

    shows_it(".lists")
    visit.open(game)
    shows_it(".seat")
    marked.move(game, "play", "wild-custom-1", color="red", uno=True)
    shows_it(".discards")
    shows_it(".side .log")
    marked.move(game, "play", "red-1")
    shows_it("h1")
    visit.follow("Watch the replay")
    shows_it(".open-hands")


def test_bots_moves_are_shown_one_at_a_time_before_the_turn_is_offered(server, visit_as):
    ada = server.guest()
    hands = ["red-1 red-5 red-6", "red-2 blue-8 blue-9", "red-3 green-8 green-9"]
    game = seat([ada], hands, bots=["hard", "medium"])
    visit = visit_as(ada, moving=True).open(game)
    visit.button("Red 1, playable").wait_for()
    visit.page.evaluate("""() => {
        window.shown = new Set();
        const text = (selector) => document.querySelector(selector).textContent;
        const note = () => shown.add(`${text(".ticker")} ${!!document.querySelector(".playable")}`);
        new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
    }""")

    visit.play("Red 1")
    visit.button("Red 5, playable").wait_for()
    assert [it for it in visit.page.evaluate("[...shown]") if "played" in it] == [
        "You played Red 1. false",
        "Hard bot played Red 2. false",
        "Medium bot played Red 3. true",
    ]


def test_the_countdown_is_to_a_bots_catch_and_letters_make_moves(server, visit_as):
    ada = server.guest()
    hands = ["red-1 red-2", "red-8 green-3 green-4"]
    game = seat([ada], hands, draw=f"red-9 {FILLER}", bots=["medium"])
    visit = visit_as(ada, size=DESKTOP).open(game)
    visit.play("Red 1")
    # The window is open for three days, but this server's bots wait ten minutes.
    expect(visit.button("UNO! 9:")).to_be_visible()

    for key, then in (("u", "Your turn"), ("d", "Play it or keep it"), ("k", "You kept the card")):
        visit.page.keyboard.press(key)
        visit.sees(then)
    visit.hears("You called UNO!")


def test_a_vacation_can_be_started_and_ended(server, visit_as):
    ada = server.guest()
    visit = visit_as(ada).open("/account")
    visit.page.get_by_label("Days").fill("3")
    visit.press("Start")
    visit.sees("You are on vacation until")
    assert ada.get("/me/vacation")["days_left"] == 27
    visit.press("End it now")
    visit.sees("You have 29 days left")
