import gzip
import json

from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP, PLAIN_HOST
from tests.browser.screens import RECORDS, people
from tests.support.api import seat


def play_now_and_resign(visit):
    visit.open().press("Play now")
    visit.sees("Round 1", "h1")
    visit.page.locator(".hand button").first.wait_for()
    visit.press("Settings", "Resign…")
    visit.page.get_by_role("button", name="Resign", exact=True).click()
    visit.follow("Watch the replay")


def test_a_true_record_passes_and_a_changed_one_is_flagged(visit_as):
    visit = visit_as(None, size=DESKTOP)
    play_now_and_resign(visit)
    visit.sees("Checks passed", ".verdict")
    expect(visit.page.locator(".checks .passed")).to_have_count(7)
    with visit.page.expect_download() as saving:
        visit.press("Save the record")
    record = json.loads(saving.value.path().read_text())

    as_windows_saves_it = json.dumps(record, indent=2).replace("\n", "\r\n").encode("utf-8-sig")
    visit.open("/record").choose_file(gzip.compress(as_windows_saves_it))
    visit.sees("Checks passed", ".verdict")

    dealt = next(event for event in record["events"] if event["type"] == "hand_received")
    dealt["private"][str(dealt["seat"])]["cards"] = ["wild"] * 7
    visit.open().sees("Play now")
    visit.open("/record").choose_file(json.dumps(record).encode())
    visit.sees("Check failed", ".verdict")
    failed = visit.page.locator(".checks .failed")
    expect(failed).to_contain_text(["The chain of events", "The first deal"])
    expect(failed.first).to_contain_text(f"At event {dealt['seq']}:")


def test_plain_http_can_play_and_says_that_it_cannot_check(server, visit_as):
    visit = visit_as(None, server.url.replace("127.0.0.1", PLAIN_HOST))
    visit.foresee("Cross-Origin-Opener-Policy header has been ignored")
    play_now_and_resign(visit)

    assert visit.page.evaluate("[isSecureContext, crypto.subtle]") == [False, None]
    visit.sees("Not checked", ".verdict")
    visit.sees("WebCrypto only over HTTPS")
    visit.press("Copy")
    visit.sees("Copied")


def test_files_that_are_bad_or_from_elsewhere_are_called_so(visit_as):
    visit = visit_as(None).open("/record")
    whole = (RECORDS / "swap.json").read_bytes()
    visit.choose_file(whole[:500], "half.json")
    visit.sees("half.json cannot be read. It is not JSON")

    gutted = json.dumps({**json.loads(whole), "events": 7}).encode()
    visit.choose_file(whole + gutted)
    visit.page.locator(".record-choice").first.click()
    visit.sees("Unknown signer", ".verdict")
    visit.page.reload()
    visit.choose_file(gutted)
    visit.sees("Check failed", ".verdict")
    visit.sees("too damaged to play")


def test_a_link_leads_to_a_moment_as_one_seat_saw_it(server, visit_as):
    ada, bob = people(server, None, None)
    hands = ["red-1 red-2", "green-5"]
    game = seat([ada, bob], hands, draw="blue-9", preset="quick", visibility="public")
    ada.move(game, "play", "red-1", uno=True)
    bob.move(game, "draw")
    ada.move(game, "play", "red-2")
    visit = visit_as(ada).open(f"{game}/replay")
    visit.press("Step forward", "Step forward")
    expect(visit.page.locator(".ticker")).to_contain_text("drew Blue 9")
    visit.page.get_by_label("Show").select_option("0")

    other = visit_as(None)
    other.page.goto(visit.page.get_by_label("Link to this moment").input_value())
    other.sees("drew a card", ".ticker")
    other.holds("Red 2")
    expect(other.page.get_by_role("img", name="Blue 9")).to_have_count(0)
    other.page.get_by_role("slider").press("End")
    expect(other.page.get_by_role("region", name="Scores").locator("b")).to_have_text(["14", "0"])


def test_a_file_can_be_dropped_on_the_page(visit_as):
    visit = visit_as(None).open("/record")
    dragged = visit.page.evaluate_handle(
        """(text) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], "record.json"));
            return transfer;
        }""",
        (RECORDS / "swap.json").read_text(),
    )
    visit.page.dispatch_event("label.drop", "drop", {"dataTransfer": dragged})
    visit.sees("Unknown signer", ".verdict")
