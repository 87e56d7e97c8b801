"""A result, and finding its game again."""

from playwright.sync_api import expect

from tests.browser.chromium import SMALL_PHONE
from tests.browser.screens import people
from tests.support.api import seat


def fits_a_phone(visit):
    width = visit.page.evaluate("document.documentElement.scrollWidth")
    return width <= SMALL_PHONE["width"] and visit.accessibility_faults() == []


def test_the_home_page_leads_with_what_waits_and_a_result_says_what_happened(server, visit_as):
    ada, bob, cat = people(server, None, None, None)
    hands, scores = ["red-1", "red-2", "red-3"], {"scores": [300, 20, 15]}
    over = seat([ada, bob, cat], hands, position={**scores, "turn": 1}, rules={"max_rounds": 1})
    ada.move(over, "resign")
    bob.move(over, "play", "red-2")
    seat([ada, bob], hands[:2], rules={"turn_seconds": 86_400, "time_limit_seconds": 3000})
    seat([ada, cat], hands[:2], rules={"turn_seconds": 7200, "vacations": True})

    visit = visit_as(ada, size=SMALL_PHONE).open()
    visit.sees("Waiting for you", "h1")
    expect(visit.page.locator("[aria-label='Your turn'] .clock")).to_contain_text(
        ["49:", "2 hours"]
    )
    visit.open("/account").page.get_by_label("Days").fill("5")
    visit.press("Start")
    visit.sees("5 days", "[aria-label='It stops these']")
    visit.open().sees("You are on vacation until")
    assert fits_a_phone(visit)

    visit.page.get_by_label("Finished while you were away").get_by_role("link").click()
    visit.sees(f"{bob.player['username']} won", "h1")
    expect(visit.page.locator(".scores .total")).to_contain_text(["23", "15", "300"])
    visit.sees("Resigned", ".scores li:last-child")
    assert fits_a_phone(visit)
    visit.open("/account").press("End it now")
    visit.sees("2 hours", "[aria-label='It stops these']")


def test_a_profile_draws_the_rating_and_finds_our_games(server, visit_as):
    ada, bob = (server.guest().sign_up(None, "long enough") for _ in range(2))
    for other in (bob, bob, server.guest()):
        ada.move(seat([ada, other], rated=True), "resign")
    rating = f"{ada.get(f'/players/{ada.id}')['rating']['rating']:.1f}"

    visit = visit_as(ada, size=SMALL_PHONE).open("/friends")
    visit.follow(ada.player["username"])
    visit.sees(f"From 0.0 to {rating}, over 2 rated games")
    assert fits_a_phone(visit)
    visit.open(f"/players/{bob.id}").follow("Your games together")
    rows = visit.page.locator(".games a")
    expect(rows).to_have_count(2)
    assert fits_a_phone(visit)
    visit.page.get_by_label("Until").fill("2001-01-01")
    visit.press("Find")
    visit.sees("There are none.")
    visit.page.get_by_label("Until").fill("")
    visit.press("Find")
    rows.first.click()
    visit.sees(f"Rating {rating} (-", ".scores")
    assert fits_a_phone(visit)
