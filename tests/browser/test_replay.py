import gzip
import json
import re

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
    expect(visit.page.locator(".checks .passed")).to_have_count(10)
    visit.press("To the end")
    visit.sees(re.compile(r"Your move, from .+, signed in on \w+ \d+"), ".origin")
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
    expect(failed).to_contain_text(["The chain of events", "Every card"])
    expect(failed.first).to_contain_text(f"At event {dealt['seq']}:")


def test_a_log_that_was_rewritten_is_shown_until_it_is_accepted(visit_as):
    visit = visit_as(None)
    play_now_and_resign(visit)
    expect(visit.page.locator(".checks .passed")).to_have_count(10)
    # As if this browser had once been shown a longer log.
    visit.page.evaluate(
        r"localStorage['uno.log'] = localStorage['uno.log'].replace(/\\n\d+\\n/, '\\n99999\\n')"
    )
    visit.page.reload()
    visit.sees("Log rewritten", ".verdict")
    assert visit.accessibility_faults() == []
    visit.press("Go on from the new log")
    visit.sees("Checks passed", ".verdict")
    with visit.page.expect_download() as saving:
        visit.press("Save the log")
    assert (
        "\n99999\n"
        in json.loads(saving.value.path().read_text())["rewrites"][0]["before"]["checkpoint"]
    )


def test_a_phone_shows_the_table_the_hands_and_who_resigned_together(server, visit_as):
    players = people(server, None, None, None, None)
    game = seat(players)
    for player in players[:3]:
        player.move(game, "resign")
    visit = visit_as(players[3]).open(f"{game}/replay")
    visit.sees("Deal not proved", ".verdict")
    visit.press("Step forward")
    for part in (".felt", ".open-hands", ".steps"):
        expect(visit.page.locator(part)).to_be_in_viewport(ratio=1)
    visit.press("To the end")
    expect(visit.page.locator(".open-hands").get_by_text("Resigned")).to_have_count(3)
    visit.page.get_by_label("Show").select_option("0")
    visit.sees("Resigned", ".own-seat")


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
    visit.sees("“events” that is not a list", ".caveats")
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
    other.press("Continue as a guest")
    other.sees("drew a card", ".ticker")
    other.holds("Red 2")
    other.sees(re.compile(rf"{ada.player['username']}\s+1 card · 0 pts\s+In turn"), ".own-seat")
    other.sees("practice game: its first cards were chosen", ".caveats")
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


def test_a_file_of_many_games_is_a_list_of_verdicts_even_with_no_server(visit_as):
    visit = visit_as(None).open("/record")
    visit.foresee("Failed to load resource")
    visit.sees("Choose a file")
    true = json.loads((RECORDS / "house-rules.json").read_text())
    bot = true["players"].index(None)
    renamed = {**true, "players": [name or "Mallory" for name in true["players"]]}
    lacking = {name: value for name, value in true.items() if name != "seed"}
    others = [json.loads((RECORDS / f"{name}.json").read_text()) for name in ("swap", "practice")]
    visit.context.set_offline(True)
    visit.choose_file("\n".join(map(json.dumps, [*others, renamed, lacking])).encode())

    choices = visit.page.locator(".record-choice")
    verdicts = ["Signer not known", "Chosen cards", "Check failed", "Check failed"]
    expect(choices.locator(".finding")).to_have_text(verdicts)
    for place, said in ((2, f"Seat {bot} has a name, but is a bot"), (3, "has no “seed”")):
        choices.nth(place).click()
        visit.sees(said, ".caveats")
        expect(visit.page.locator("main")).not_to_contain_text("Mallory")
        visit.press("Back to the file")
    choices.first.click()
    visit.sees(f"Names, not proved: {others[0]['players'][0]}", ".caveats")
    visit.sees("Not known: ", ".checks")
    visit.context.set_offline(False)
    visit.sees("Unknown signer", ".verdict")


def test_a_link_opens_only_its_own_game_unasked(visit_as):
    linked, other = ((RECORDS / f"{name}.json").read_bytes() for name in ("swap", "classic"))
    visit = visit_as(None).open(f"/record?seq=30&game={json.loads(linked)['game']}")
    visit.choose_file(other)
    visit.sees("This is not the game of the link", ".problem")
    visit.choose_file(other + linked)
    visit.sees(re.compile(r"EVENT 3\d"), ".recent")


def test_the_servers_own_record_is_read_as_strictly_as_a_file(server, visit_as):
    ada = server.guest()
    game = seat([ada], bots=["easy"])
    ada.move(game, "resign")
    visit = visit_as(ada).open(f"{game}/replay")
    visit.sees("The operator could have chosen the cards", ".caveats")
    twice = ada.call("GET", f"{game}/record").content.replace(b"{", b'{"seed":"",', 1)
    answer = {"body": twice, "content_type": "application/json"}
    visit.page.route("**/record", lambda route: route.fulfill(**answer))
    visit.page.reload()
    visit.sees("the same field twice")
