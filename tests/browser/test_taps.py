"""No tap is lost or doubled, and nothing that happened goes untold."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import SMALL_PHONE
from tests.browser.screens import COLORS, FILLER, people
from tests.support.api import seat
from tests.support.server import eventually

MOVED_ON = "The game had moved on"


def hold_next_move(visit, card):
    """Plays a card, and gives its request, which has not been let through."""
    held = []
    visit.page.route("**/moves", lambda route: held.append(route), times=1)
    visit.play(card)
    return eventually(lambda: visit.page.evaluate("1") and held, 20)[0]


@pytest.mark.parametrize("pointer", ["mouse", "finger"])
def test_a_double_tap_is_one_tap(server, visit_as, pointer):
    ada, bob, cat = people(server, None, None, None)
    game = seat([ada, bob, cat], ["red-7 red-1", "blue-1", "blue-2"], rules={"seven_o": True})
    visit = visit_as(ada, has_touch=True).open(game)
    touches = visit.context.new_cdp_session(visit.page)
    clock = iter(range(2_000_000_000, 2_000_000_100))

    def double_tap(first, second=None):
        """The second half lands on whatever is to be found by then."""
        began = next(clock)
        first.hover(position={"x": 16, "y": 20})
        box = first.bounding_box()
        spot = {"x": box["x"] + 16, "y": box["y"] + 20}
        for count in (1, 2):
            if count == 2 and second:
                # On some screens the picker opens under the finger. Here it is put there.
                second.evaluate(
                    "(it, {x, y}) => { const at = it.getBoundingClientRect();"
                    " it.style.transition = 'none';"
                    " it.style.translate = `${x - at.x - 9}px ${y - at.y - 9}px` }",
                    spot,
                )
            if pointer == "mouse":
                visit.page.mouse.down(click_count=count)
                visit.page.mouse.up(click_count=count)
                continue
            # With times of their own, so that a busy machine cannot make it two taps.
            for step, (kind, points) in enumerate((("touchStart", [spot]), ("touchEnd", []))):
                at = began + count * 0.12 + step * 0.03
                touch = {"type": kind, "touchPoints": points, "timestamp": at}
                touches.send("Input.dispatchTouchEvent", touch)

    double_tap(visit.button("UNO!"))
    visit.sees("UNO goes with your card")
    target = visit.page.locator(".picker .target").first
    double_tap(visit.button("Red 7, playable"), target)
    visit.press("Cancel", "Settings")
    double_tap(switch := visit.page.get_by_role("switch", name="Call UNO for me"))
    expect(switch).to_be_checked()
    assert ada.get(game)["me"]["hand"] == ["red-1", "red-7"]


def test_a_twin_can_be_played_before_a_bot_moves(server, visit_as):
    ada = server.guest()
    hands = ["red-1 red-1 blue-2 blue-3", "red-5 red-6 red-8"]
    game = seat([ada], hands, bots=["easy"], rules={"jump_in": True})
    visit = visit_as(ada, moving=True).open(game)
    # The page taps as soon as it is offered, since this test's own process may be kept waiting.
    visit.button("Red 1, playable").first.wait_for()
    visit.page.evaluate("""() => new MutationObserver((_, watching) => {
        if (!document.querySelector(".detail").textContent.includes("You can jump in")) return;
        watching.disconnect();
        setTimeout(() => document.querySelector(".playable").click(), 300);
    }).observe(document.body, { subtree: true, childList: true, characterData: true })""")
    visit.play("Red 1")
    visit.hears("You jumped in ahead of Easy bot.")


def test_resigning_does_not_wait_for_a_move_on_its_way(server, visit_as):
    ada = server.guest()
    game = seat([ada], ["red-1 red-2 red-3", "red-4", "red-5"], bots=["easy"] * 2)
    visit = visit_as(ada).open(game)
    visit.foresee("status of 409")
    move = hold_next_move(visit, "Red 1")
    visit.press("Settings", "Resign…")
    visit.page.get_by_role("button", name="Resign", exact=True).click()
    visit.sees("You resigned. Bots do not play on alone, so the game ended before anyone had won")

    move.continue_()
    visit.page.wait_for_function("(id) => !localStorage[`uno.outbox.${id}`]", arg=ada.id)
    expect(visit.page.locator(".refusals")).to_have_count(0)


def test_a_refusal_is_shown_once_wherever_the_player_is(server, visit_as):
    ada, bob = people(server, None, None)
    game = seat([ada, bob], ["red-1 red-2 red-3 red-4 blue-9", "red-5 red-6 red-8 red-9"])
    visit, refusals = visit_as(ada), ".refusals"
    visit.foresee("status of 409")
    visit.page.clock.install()
    move = hold_next_move(visit.open(game), "Red 1")
    ada.move(game, "play", "red-2")
    move.continue_()
    visit.sees(MOVED_ON, refusals)
    bob.move(game, "play", "red-5")
    visit.page.clock.run_for(5000)
    expect(visit.page.locator(refusals)).to_have_count(0)

    move = hold_next_move(visit, "Red 1")
    visit.open("/friends").sees("Friends", "h1")
    ada.move(game, "play", "red-3")
    move.continue_()
    visit.sees(MOVED_ON, refusals)
    visit.follow("Go to that game")
    visit.holds("Red 1", "Red 4", "Blue 9")
    expect(visit.page.locator(refusals)).to_have_count(0)


def test_a_swapped_hand_is_told_until_it_has_been_read(server, visit_as):
    ada, bob = people(server, None, None)
    game = seat(
        [ada, bob], ["red-1 blue-2 blue-3", "red-7 green-4 green-5"], rules={"seven_o": True}
    )
    visit = visit_as(ada).open(game)
    visit.play("Red 1")
    visit.hears("You played Red 1.")
    visit.open().sees("In play")
    bob.move(game, "play", "red-7", swap_with=0)

    visit.open(game)
    for _ in range(2):
        changes = visit.page.get_by_role("list", name="What changed your hand")
        expect(changes).to_contain_text("swapped hands with you. You got:")
        expect(changes.get_by_role("img", name="Green 5")).to_be_visible()
        visit.page.reload()
    visit.press("Back to the table")
    visit.page.reload()
    visit.sees("Your turn")
    expect(visit.page.locator("dialog")).to_have_count(0)


@pytest.mark.long
def test_after_a_long_time_away_nothing_is_cut_and_the_way_back_is_always_there(server, visit_as):
    ada, bob = people(server, None, None)
    bob.post("/me/vacation", {"days": 1})
    # No card can ever be played, so the round is a draw for each card in the pile.
    pile = " ".join(f"{color}-{rank}" for color in COLORS[1:] for rank in "12345689" * 2)
    hands = ["blue-7", "green-7", "yellow-7"]
    rules = {"turn_seconds": 1, "vacations": True, "target_score": 5000}
    game = seat([ada, bob], hands, "red-0", pile, bots=["easy"], rules=rules)

    def let_bob_play_until(done):
        view = bob.get(game)
        while not done(view):
            if moves := view["me"]["legal_moves"]:
                bob.call("POST", f"{game}/moves", {**moves[0], "uno": moves[0]["type"] == "play"})
            view = bob.get(f"{game}/events?after={view['seq']}&wait=20&include=game")["game"]

    let_bob_play_until(lambda view: view["seq"] > 270 and view["turn"] == 1)
    events = ada.events(game)
    visit = visit_as(ada, moving=True).open(game)
    visit.sees(re.compile(r"ran out of time 3 times\. A bot made \d+ moves for you"), ".in-short")
    changes = visit.page.get_by_role("list", name="What changed your hand").locator("li")
    moved = ("card_played", "cards_drawn")
    mine = [it for it in events if it["type"] in moved and it["seat"] == 0 and it.get("count", 1)]
    assert changes.count() > len(mine)
    expect(changes.nth(1)).to_have_text("You ran out of time. The timer drew Yellow 1 for you.")
    expect(changes.nth(4)).to_have_text(re.compile("^A bot drew .* for you.$"))
    visit.press("Show the")
    expect(visit.page.get_by_role("list", name="What you missed")).to_contain_text("dealt round 1")
    expect(visit.page.locator("dialog").get_by_role("button", name="I\u2019m back")).to_be_visible()
    assert visit.accessibility_faults() == []

    # With the page's clock stopped, the moves that follow are never all shown.
    visit.press("Back to the table")
    visit.page.evaluate("performance.now = () => 0")
    let_bob_play_until(lambda view: view["seq"] > len(events) + 1 and view["turn"] == 1)
    visit.page.locator("dialog button, .answers button", has_text="I\u2019m back").last.click()
    eventually(lambda: any(it["type"] == "player_back" for it in ada.events(game)), 20)


def test_timing_out_against_bots_is_told_as_that(server, visit_as):
    ada = server.guest()
    game = seat(
        [ada], ["green-1", "green-2"], "red-0", FILLER, bots=["easy"], rules={"turn_seconds": 1}
    )
    visit_as(ada).open(game).sees("You ran out of time three times running, so the game ended")


def test_ten_seats_fit_a_small_phone_and_bots_can_be_told_apart(server, visit_as):
    ada = server.guest()
    hands = [f"{color}-{rank}" for rank in "123" for color in COLORS][:10]
    game = seat([ada], ["wild-swap red-9", *hands[1:]], bots=["medium"] * 9)
    visit = visit_as(ada, size=SMALL_PHONE).open(game)

    def fits(names):
        expect(visit.page.locator(names)).to_have_text([re.compile(r"Medium \d")] * 9)
        numbers_in_view = """(names) => names.every((name) => {
            const number = document.createRange();
            number.selectNode(name.lastChild);
            const [inner, outer] = [number, name].map((it) => it.getBoundingClientRect());
            return inner.right <= outer.right + 0.5 && outer.left >= 0 && outer.right <= innerWidth;
        })"""
        assert visit.page.locator(names).evaluate_all(numbers_in_view)
        size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert visit.page.evaluate(size) == [*SMALL_PHONE.values()]

    fits(".seat .name")
    visit.play("Swap Hands", "Red")
    fits(".picker .name")
