"""A tournament in the browser, from its form to its final standings."""

from playwright.sync_api import expect

from tests.browser.chromium import SMALL_PHONE
from tests.browser.screens import people
from tests.support.server import eventually

NAME = "<b>Cup</b> & co"


def test_from_the_form_to_the_final_standings(server, visit_as):
    olga, rob = people(server, "Olga", "=<i>Rob")
    visit = visit_as(olga, size=SMALL_PHONE)
    page = visit.page

    def check_usable():
        assert visit.accessibility_faults() == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    visit.open().follow("Tournaments")
    visit.follow("New tournament")
    page.get_by_label("How many").select_option("1")
    page.get_by_label("A final").press("Space")
    visit.sees("It takes at most 30 minutes")
    check_usable()
    page.get_by_label("Name", exact=True).fill(NAME)
    page.keyboard.press("Enter")
    visit.sees("You have entered")
    link = page.get_by_label("Invite link").input_value()
    path, _, code = link.partition("#")[2].partition("?code=")

    guest = visit_as(None).open(f"{path}?code={code}).")
    guest.press("Continue as a guest")
    guest.page.get_by_label("Your name").fill("Gus")
    guest.press("Join")
    rob.post(f"{path}/join", {"invite_code": code})
    visit.sees("3 entrants")
    visit.press("Remove Gus")
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    guest.sees("The organiser has removed you")
    visit.sees("2 entrants")
    check_usable()
    visit.button("Start now").press("Enter")

    def robs_table(besides=None):
        def dealt():
            game = rob.get(path)["me"]["game"]
            is_new = game and f"/games/{game}" != besides
            return is_new and rob.get(f"/games/{game}")["status"] == "active" and f"/games/{game}"

        table = eventually(dealt)
        expect(page).to_have_url(f"{server.url}/#{table}")
        visit.sees(NAME, ".table")
        return table

    first = robs_table()
    check_usable()
    guest.follow("Table 1")
    guest.sees("You are watching")
    rob.move(first, "resign")
    rob.move(robs_table(besides=first), "resign")
    visit.follow("See the standings")
    visit.sees("Final standings")
    cells = page.locator(".standings tbody :is(th, td)")
    rows = ["1", "Olga", "100", "1", "0", "100", "Place 1", "2", "=<i>Rob", "0", "0", "100", "0"]
    expect(cells).to_have_text([*rows, "Place 2"])
    expect(page.locator("h1")).to_have_text(NAME)
    visit.sees("Points in a round = 100")
    check_usable()
    with page.expect_download() as saved:
        visit.press("Save as a spreadsheet")
    assert "'=<i>Rob" in saved.value.path().read_text()
