"""A press makes the move that it was aimed at, or none."""

import time
from collections import defaultdict

from playwright.sync_api import expect

from tests.browser.chromium import SMALL_PHONE
from tests.browser.screens import FILLER, people, send_away
from tests.support.api import seat

NOTE_THE_CHANGE = """() => {
    const aims = () => [...document.querySelectorAll(".place button")]
        .map((it) => it.dataset.aim + it.className).join();
    const before = aims();
    window.changedAt = null;
    new MutationObserver((_, watching) => {
        if (aims() === before) return;
        window.changedAt = Date.now() / 1000;
        watching.disconnect();
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""

FIRST_SIGHT = """(path) => new Promise((resolve) => {
    const screen = document.getElementById("screen");
    new MutationObserver(() => screen.querySelector("h1") && resolve(screen.textContent))
        .observe(screen, { subtree: true, childList: true });
    location.hash = path;
})"""


class Presser:
    """Presses with times of its own, so that a busy machine cannot make a press later."""

    def __init__(self, visit):
        self.visit, self.moves = visit, defaultdict(list)
        self._input = visit.context.new_cdp_session(visit.page)
        visit.page.on("request", self._note)

    def _note(self, request):
        if request.url.endswith("/moves"):
            game, move = (
                request.url.split("/api/v1")[1].removesuffix("/moves"),
                request.post_data_json,
            )
            self.moves[game].append(move.get("card") or move["type"])

    def aim_at(self, name):
        control = self.visit.button(name).first
        control.focus()
        box = control.bounding_box()
        self._spot = {"x": box["x"] + box["width"] * 0.4, "y": box["y"] + box["height"] / 2}

    def click(self, at):
        for kind in ("mousePressed", "mouseReleased"):
            press = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at}
            self._input.send("Input.dispatchMouseEvent", {**press, **self._spot})

    def enter(self, at):
        key = {"key": "Enter", "windowsVirtualKeyCode": 13, "timestamp": at}
        self._input.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": "\r", **key})
        self._input.send("Input.dispatchKeyEvent", {"type": "keyUp", **key})


def test_no_move_is_made_that_was_not_aimed_at(server, visit_as):
    ada, bob, cat = people(server, None, None, None)
    visit = visit_as(ada, size=SMALL_PHONE, hasty=True)
    page, presser = visit.page, Presser(visit)
    party = {"jump_in": True, "seven_o": True, "stacking": "any"}

    def forgotten_uno():
        game = seat([ada, bob], ["red-1 green-2", "red-3 red-4 red-5"], draw=FILLER)
        ada.move(game, "play", "red-1")
        return game, lambda: bob.move(game, "play", "red-3")

    def catch_after(card, **choices):
        game = seat([bob, ada], [f"{card} red-2", "red-3 red-4 red-5"], draw=FILLER)
        bob.move(game, "play", card, **choices)
        return game, lambda: bob.move(game, "call_uno")

    def jump_in(card, mine, **choices):
        hands = [mine, "green-1 green-2", f"{card} red-8 red-9 red-6"]
        game = seat([ada, bob, cat], hands, card, FILLER, rules=party)
        return game, lambda: cat.move(game, "play", card, **choices)

    def their_turn():
        game = seat([bob, ada], ["red-1 red-2 red-6", "red-3 red-4 red-5"], draw=FILLER)
        return game, lambda: bob.move(game, "play", "red-1")

    def draw_four():
        return catch_after("wild-draw4", color="green")

    def out_of_turn():
        hands = ["red-1 red-2 red-6", "green-1 green-2", "red-7 red-4 red-5"]
        game = seat([bob, cat, ada], hands, "red-7", FILLER, rules=party)
        return game, lambda: bob.move(game, "play", "red-1")

    # These three prompts go when the other player resigns.
    def drawn_card():
        game = seat([ada, bob], ["green-1 green-2 green-3", "red-3"], draw="red-9")
        ada.move(game, "draw")
        return game, lambda: bob.move(game, "resign")

    def first_color():
        game = seat([ada, bob], ["green-1 green-2", "red-3"], None, "wild")
        return game, lambda: bob.move(game, "resign")

    def being_away():
        game = seat([ada, bob], ["red-1 red-2", "red-3"], position={"turn": 1})
        send_away(server, game)
        return game, lambda: bob.move(game, "resign")

    # The position, the controls that are pressed in turn, and the move that the last would make.
    cases = [
        (forgotten_uno, ["UNO!"], None),
        (lambda: catch_after("red-1"), ["Catch!"], None),
        (lambda: catch_after("red-1"), ["Draw"], "draw"),
        (lambda: catch_after("red-1"), ["Red 4"], "red-4"),
        (draw_four, ["Catch!"], None),
        (draw_four, ["Challenge"], "challenge"),
        (draw_four, ["Take 4"], "accept_draw"),
        (lambda: jump_in("red-draw2", "red-1 red-2 red-3"), ["Draw"], None),
        (lambda: jump_in("red-draw2", "red-1 red-2"), ["UNO!"], None),
        (lambda: jump_in("red-7", "red-1 red-2 red-3", swap_with=0), ["Red 2"], None),
        (lambda: jump_in("red-draw2", "wild red-2 red-3"), ["Wild", "Blue"], None),
        (
            lambda: jump_in("red-draw2", "red-7 red-2 red-3"),
            ["Red 7", bob.player["username"]],
            None,
        ),
        (out_of_turn, ["Red 7"], None),
        (drawn_card, ["Keep it"], None),
        (first_color, ["Yellow"], None),
        (being_away, ["I\u2019m back"], None),
        (their_turn, ["Red 4"], None),
    ]
    aims = {}
    for position, (*first, name), aimed in cases:
        game, other_acts = position()
        visit.open().sees("Play now")
        visit.open(game).press(*first)
        presser.aim_at(name)
        page.evaluate(NOTE_THE_CHANGE)
        other_acts()
        changed_at = page.wait_for_function("() => window.changedAt").json_value()
        # A key follows its button, and is tried only where that has gone.
        for press in (presser.click,) if aimed else (presser.enter, presser.click):
            for delay in (0.05, 0.2, 0.4):
                press(changed_at + delay)
        if not aimed:
            said = "has only just become playable" if position is their_turn else f"for “{name}”"
            visit.sees(said, ".refusals")
        # Or the next case could pass on this one's words.
        page.locator(".refusals button").evaluate_all("(all) => all.forEach((it) => it.click())")
        aims[game] = aimed

    # Once the player has had time to see it, the new control works.
    page.evaluate("fetch('/healthz').then(() => null)")
    assert presser.moves[game] == []
    presser.click(changed_at + 0.8)
    visit.hears("You played Red 4.")
    aims[game] = "red-4"
    for game, aimed in aims.items():
        assert presser.moves[game] in ([], [aimed]), aimed


def test_a_slow_double_tap_draws_once_and_the_focus_passes_to_no_card(server, visit_as):
    ada, bob = people(server, None, None)
    game = seat([ada, bob], ["green-1 green-2 green-3", "red-3 red-4"], draw=f"red-9 {FILLER}")
    visit = visit_as(ada, hasty=True).open(game)
    presser = Presser(visit)
    presser.aim_at("Draw")
    presser.click(began := time.time())
    visit.sees("Play it or keep it")
    expect(visit.page.locator(".asked")).to_be_focused()
    presser.click(began + 0.42)
    expect(visit.page.locator(".refusals")).to_have_count(0)
    assert ada.get(game)["phase"] == "drawn"

    presser.click(time.time() + 1)
    visit.hears("You kept the card.")
    assert presser.moves[game] == ["draw", "pass"]


def test_before_the_deal_nothing_arrives_late_and_moves_a_button(server, visit_as):
    ada, bob = people(server, None, None)
    bob.move(seat([ada, bob]), "resign")
    theirs = bob.post("/games", {"seats": 3, "visibility": "public"})
    screens = {
        "/new": ["Save a way back in"],
        f"/join/{theirs['invite_code']}": ["Save a way back in"],
        f"/games/{theirs['id']}": ["Take a seat"],
        seat([ada], seats=3): ["Save a way back in", bob.player["username"]],
    }
    visit = visit_as(ada)
    for path, words in screens.items():
        visit.open("/record").sees("record", "h1")
        first_sight = visit.page.evaluate(FIRST_SIGHT, path)
        assert [it for it in words if it not in first_sight] == []
    bob.post(f"/games/{theirs['id']}/cancel")
