"""Screens stay live by a stream, and without one. The page's clock skips the long waits."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import people
from tests.support.api import seat
from tests.support.server import eventually

HANDS = ["red-1 red-2 red-3 red-4 blue-9", "red-5 red-skip red-skip red-6 red-8 red-9"]
STREAMS = re.compile("/api/v1/.*/stream")
FAILED_REQUEST = "Failed to load resource"


class Traffic:
    """What a page asks of the API."""

    def __init__(self, visit):
        self._page, self._asked, self._ended = visit.page, [], []
        visit.page.on("request", lambda it: self._asked.append(it))
        for event in ("requestfinished", "requestfailed"):
            visit.page.on(event, lambda it: self._ended.append(it))

    def to(self, part):
        # Playwright hears of requests only while it is being called.
        self._page.evaluate("0")
        return [it for it in self._asked if "/api/v1/" in it.url and part in it.url]

    def under_way(self):
        return [it for it in self.to("") if it not in self._ended]

    def stream(self, number):
        """Wait for the page to ask for its first, second or later stream."""
        return eventually(lambda: self.to("/stream")[number - 1 :], 20)[0]


@pytest.fixture
def table(server):
    """Ada and Bob's game, with Bob to play."""
    ada, bob = people(server, None, None)
    return ada, bob, seat([ada, bob], HANDS, position={"turn": 1})


def test_a_game_is_heard_on_one_stream_which_closes_when_it_is_over(table, visit_as):
    ada, bob, game = table
    traffic = Traffic(visit := visit_as(ada))
    visit.open(game)
    traffic.stream(1)
    bob.move(game, "play", "red-5")
    visit.play("Red 1")
    visit.hears("You played Red 1.")
    bob.move(game, "resign")
    visit.sees("You won!", "h1")
    (stream,) = traffic.to(f"{game}/stream")
    eventually(lambda: stream not in traffic.under_way(), 20)
    assert len(traffic.to("/events")) == 1


def test_the_home_screen_reads_its_lists_once_for_a_run_of_changes(server, visit_as):
    ada = server.guest()
    traffic = Traffic(visit := visit_as(ada))
    held = []
    visit.open()
    traffic.stream(1)
    visit.page.route("**/me/overview", lambda route: held.append(route), times=1)
    ada.create(seats=2)
    eventually(lambda: traffic.to("/me/overview") and held, 20)
    for _ in range(8):
        ada.create(seats=2)
    held[0].continue_()
    expect(visit.page.locator("[aria-label^=Waiting] li")).to_have_count(9)

    # A backlog would be worked through, at a reading a second, before this was heard of.
    visit.page.wait_for_timeout(3500)
    assert len(traffic.to("/me/overview")) <= 4
    assert (len(traffic.to("/stream")), traffic.to("wait=")) == (1, [])


def test_a_silent_stream_is_replaced_by_one_that_resumes(table, visit_as):
    ada, bob, game = table
    traffic = Traffic(visit := visit_as(ada))
    visit.page.clock.install()
    visit.open(game)
    first = traffic.stream(1)
    seq = bob.move(game, "play", "red-skip")["game"]["seq"]
    visit.hears("played Red Skip.")

    visit.page.clock.fast_forward(31_000)
    second = traffic.stream(2)
    assert second.headers["last-event-id"] == str(seq)
    eventually(lambda: traffic.under_way() == [second], 20)
    assert first.failure
    bob.move(game, "play", "red-5")
    visit.sees("Your turn")


@pytest.mark.parametrize("status", [429, 503])
def test_a_refused_stream_is_asked_for_again_when_the_server_says(table, visit_as, status):
    ada, bob, game = table
    traffic = Traffic(visit := visit_as(ada))
    visit.foresee(FAILED_REQUEST)
    visit.page.clock.install()
    refusal = {"status": status, "headers": {"Retry-After": "300"}, "json": {}}
    visit.page.route(STREAMS, lambda route: route.fulfill(**refusal), times=1)
    visit.open(game)
    traffic.stream(1).response()
    bob.move(game, "play", "red-5")

    visit.page.clock.run_for(20_000)
    assert (len(traffic.to("/stream")), len(traffic.to("/events"))) == (1, 1)
    visit.page.clock.fast_forward(300_000)
    visit.sees("Your turn")
    assert traffic.stream(2).response().status == 200


@pytest.mark.parametrize("cause", ["a process of 0.1.0", "a proxy that buffers"])
def test_long_polls_stand_in_for_a_while(table, visit_as, cause):
    ada, bob, game = table
    traffic = Traffic(visit := visit_as(ada))
    visit.foresee(FAILED_REQUEST)
    visit.page.clock.install()

    def obstruct(route):
        if "0.1.0" in cause:
            route.fulfill(status=404, json={"code": "not_found"})

    visit.page.route(STREAMS, obstruct, times=1)
    visit.open(game)
    traffic.stream(1)
    if "proxy" in cause:
        visit.page.clock.fast_forward(13_000)
    eventually(lambda: traffic.to("wait="), 20)
    bob.move(game, "play", "red-skip")
    visit.hears("played Red Skip.")
    assert len(traffic.to("/stream")) == 1

    visit.page.clock.fast_forward(61_000)
    bob.move(game, "play", "red-5")
    visit.sees("Your turn")
    assert traffic.stream(2).response().status == 200


def test_the_home_screen_is_live_on_a_process_with_no_streams(server, visit_as):
    ada = server.guest()
    traffic = Traffic(visit := visit_as(ada))
    visit.foresee(FAILED_REQUEST)
    visit.page.route(STREAMS, lambda route: route.fulfill(status=404, json={"code": "not_found"}))
    visit.open()
    eventually(lambda: traffic.to("wait="), 20)
    seat([ada], HANDS, bots=["easy"])
    expect(visit.page).to_have_title(re.compile(r"^\(1\) Your turn"))


@pytest.mark.parametrize("shown", ["You were signed out", "You have no seat in this game"])
def test_whoever_may_no_longer_listen_is_told_why(server, visit_as, shown):
    ada, bob = people(server, None, None)
    game = seat([ada, bob], seats=3)
    traffic = Traffic(visit := visit_as(bob))
    visit.foresee(FAILED_REQUEST)
    visit.open(game)
    traffic.stream(1).response()
    if shown != "You were signed out":
        bob.post(f"{game}/leave")
    else:
        bob.ok("DELETE", f"/me/devices/{bob.get('/me/devices')['results'][0]['id']}")
    visit.sees(shown, "h1")
    eventually(lambda: not traffic.under_way(), 20)


def hide(visit, hidden):
    """Headless Chromium never hides a tab, so the page is told what a browser would tell it."""
    visit.page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
        }""",
        hidden,
    )


def test_a_hidden_tab_holds_no_connection_and_catches_up(table, visit_as):
    ada, bob, game = table
    traffic = Traffic(visit := visit_as(ada))
    visit.page.clock.install()
    visit.open(game)
    traffic.stream(1).response()
    hide(visit, True)
    eventually(lambda: not traffic.under_way(), 20)
    for card in ("red-skip", "red-skip", "red-5"):
        bob.move(game, "play", card)
    assert len(traffic.to("/stream")) == 1

    hide(visit, False)
    visit.hears("played Red 5.")
    assert traffic.stream(2).headers["last-event-id"] == str(ada.get(game)["seq"])

    ada.move(game, "play", "red-1")
    visit.open().sees("In play")
    assert "/me/stream" in traffic.stream(3).url
    hide(visit, True)
    eventually(lambda: not traffic.under_way(), 20)
    bob.move(game, "play", "red-6")
    visit.page.clock.fast_forward(16_000)
    expect(visit.page).to_have_title(re.compile(r"^\(1\) Your turn"))
    assert (len(traffic.to("/stream")), traffic.to("wait=")) == (3, [])
    hide(visit, False)
    assert traffic.stream(4).response().status == 200
