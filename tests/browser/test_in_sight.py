"""On a small phone, what a player needs at the table is in sight, and says what is so."""

from playwright.sync_api import expect

from tests.browser.chromium import SMALL_PHONE
from tests.browser.screens import FILLER, people, send_away
from tests.support.api import seat

UNCOVERED = """(all) => all.length > 0 && all.every((it) => {
    const { left, right, top, bottom } = it.getBoundingClientRect();
    const corners = [[left + 6, top + 6], [right - 6, bottom - 6]];
    return corners.every((corner) => it.contains(document.elementFromPoint(...corner)));
})"""


def in_sight(visit, selector):
    visit.page.locator(selector).first.wait_for()
    return visit.page.locator(selector).evaluate_all(UNCOVERED)


def test_the_prompt_and_its_buttons_stay_in_sight(server, visit_as):
    ada, bob = people(server, None, None)
    name = "Extraordinarily good"
    rules = {"stacking": "any", "seven_o": True, "turn_seconds": 1800, "uno_grace_seconds": 1200}
    rules["custom_cards"] = [{"name": name, "effect": "extra_turn"}]
    hands = ["wild-draw4 red-2", "red-0 wild-draw4"]
    game = seat([bob, ada], hands, draw=f"wild-custom-1 {FILLER}", preset="party", rules=rules)
    bob.move(game, "play", "wild-draw4", color="red")
    visit = visit_as(ada, size=SMALL_PHONE).open(game)
    page = visit.page
    expect(page.locator(".answers button")).to_have_count(4)
    assert in_sight(visit, ".answers button")

    visit.button("Red 0").click(position={"x": 16, "y": 20}, force=True)
    visit.sees("Every hand passes on, in the direction of play. It cannot answer the 4 cards")
    visit.play("Wild Draw Four")
    assert in_sight(visit, ".picker button, .answers button, .prompt .clock")
    visit.press("Cancel")

    for sheet in (["Scores and history"], ["Settings"], ["Settings", "Resign…"]):
        visit.press(*sheet)
        visit.sees("4 cards for you", "dialog")
        assert in_sight(visit, "dialog .clock")
        assert visit.accessibility_faults() == []
        visit.press("Close")

    visit.press("Take 4")
    lines = "(it) => it.offsetHeight / parseFloat(getComputedStyle(it).lineHeight)"
    assert round(page.locator(".hand .word").evaluate(lines)) == 1

    visit.foresee("ERR_FAILED")
    page.route("**/moves", lambda route: route.abort())
    visit.press("Settings", "Resign…")
    page.get_by_role("button", name="Resign", exact=True).click()
    banner, bar = (page.locator(it).bounding_box() for it in (".offline", ".bar"))
    assert banner["y"] >= bar["y"] + bar["height"]


def test_coming_back_puts_the_prompt_and_the_clock_in_sight(server, visit_as):
    ada, bob = people(server, None, None)
    skips = ["red-skip", "red-reverse", "red-skip", "red-reverse"]
    game = seat([ada, bob], ["red-1 red-2", f"{' '.join(skips)} red-4 red-5"], position={"turn": 1})
    send_away(server, game)
    visit = visit_as(ada, size=SMALL_PHONE).open(game)
    visit.sees("You are away")
    visit.open().sees("Play now")
    for card in skips:
        bob.move(game, "play", card)
    visit.open(game).page.locator("dialog").get_by_role("button", name="I\u2019m back").click()
    visit.hears("You came back.")
    bob.move(game, "play", "red-4")
    assert in_sight(visit, ".prompt .clock")


def test_a_picker_that_is_overtaken_says_why(server, visit_as):
    ada, bob, cat = people(server, None, None, None)
    hands = ["red-1 red-2 red-3", "red-7 green-1 green-2", "blue-1 blue-2"]
    game = seat([bob, ada, cat], hands, rules={"jump_in": True, "seven_o": True})
    visit = visit_as(ada, size=SMALL_PHONE).open(game)
    visit.play("Red 7")
    visit.sees("Red 7: You swap hands with a player of your choice.", ".picker")
    bob.move(game, "play", "red-1")
    visit.sees("Too late to jump in: play went on while you were choosing", ".refusals")
    expect(visit.page.locator(".prompt .asked")).to_be_focused()
