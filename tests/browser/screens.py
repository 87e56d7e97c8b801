"""A walk through every screen, for the tests to check and for people to look at."""

import json
from pathlib import Path

from tests.browser.chromium import REWRITTEN
from tests.support.api import id_of, seat

RECORDS = Path(__file__).parents[1] / "records"
COLORS = ("red", "yellow", "green", "blue")
FILLER = " ".join(f"{color}-{rank}" for color in ("blue", "yellow") for rank in "4567" * 2)
SEVEN = "red-3 red-skip yellow-7 green-2 green-draw2 blue-reverse wild-draw4"
_FALSE_RECEIPT = """([player, game]) => {
    const shelf = JSON.parse(localStorage[`uno.games.${player}`]);
    shelf.find((it) => it.id === game).receipt.head = "0".repeat(64);
    localStorage[`uno.games.${player}`] = JSON.stringify(shelf);
}"""


def people(server, *names):
    return [server.guest().sign_up(name) for name in names]


def send_away(server, game):
    """Hands the first seat to a stand-in, without the wait for three timeouts."""
    with server.cursor() as cursor:
        away = "UPDATE games_game SET state = jsonb_set(state, '{seats,0,state}', %s) WHERE id = %s"
        cursor.execute(away, ['"away"', id_of(game)])


def walk(server, visit_as):
    """Yields a name and a visit, each time that the visit shows another screen."""
    ada, bob = people(server, "Ada", "Bob")
    stranger, visit = visit_as(None), visit_as(ada)

    def at(name, text, by=visit):
        by.sees(text)
        return name, by

    yield at("home", "Play now", stranger.open())
    yield at("sign-in", "I have an account", stranger.open("/account"))
    visit.open("/new").page.get_by_text("House rules", exact=True).click()
    visit.page.get_by_text("Cards, scoring and time").click()
    visit.press("Add a player", "Write on a card", "Take out")
    yield at("new-game", "Name of card 1")
    yield at("quick-match", "How long it takes", visit.open("/quick-match"))
    waiting = seat([ada], seats=4, bots=["hard"], preset="party")
    yield at("lobby", "Waiting for 2 players", visit.open(waiting))
    code = ada.get(waiting)["invite_code"]
    yield at("sign-in-first", "You are invited", stranger.open(f"/join/{code}"))
    stranger.press("Continue as a guest")
    yield at("join", "Take a seat", stranger)
    yield at("account", "Keep your games", visit.open("/account"))
    yield at("notifications", "Add and confirm an address", visit.open("/account/notifications"))
    with server.cursor() as cursor:
        confirmed = "UPDATE players_player SET email = %s WHERE id = %s"
        cursor.execute(confirmed, [f"{'ada' * 20}@example.org", ada.id])
    visit.open("/account/recovery").press("Make a code")
    yield at("ways-back", "It is shown once")
    with server.cursor() as cursor:
        cursor.execute("UPDATE players_token SET fresh_until = NULL WHERE player_id = %s", [ada.id])
    saved = visit.page.get_by_label("Your recovery code").input_value()
    visit.foresee("status of 403")
    visit.open("/account/devices").page.get_by_label("Its name").fill("My bot")
    visit.press("Make a token")
    yield at("proof", "Prove that it is you")
    visit.page.get_by_label("Recovery code").fill(saved)
    visit.press("Use the code")
    yield at("devices", "Copy it now")
    yield at("recover", "I have a code", stranger.open("/recover"))
    yield at("confirm-email", "Code from the mail", stranger.open("/confirm-email"))

    duel = seat([ada, bob], [SEVEN, "wild-draw4 blue-1 blue-2 green-8"], draw="red-5 red-6 " * 2)
    yield at("table-2", "Your turn", visit.open(duel))
    visit.play("Wild Draw Four")
    yield at("color-picker", "Name a color")
    visit.page.keyboard.press("Escape")
    visit.play("Red 3")
    visit.sees("Bob to play")
    bob.move(duel, "play", "wild-draw4", color="blue")
    yield at("challenge", "4 cards for you")
    visit.press("Challenge")
    yield at("shown-hand", "It was honest")
    visit.press("Go on", "Scores and history")
    yield at("history", "LATEST MOVES")
    visit.press("Close", "Settings")
    yield at("settings", "Call UNO for me")

    thirty = [
        f"{color}-{rank}" for color in COLORS for rank in ("1", "4", "6", "8", "9", "reverse")
    ]
    thirty += ["red-draw2", "blue-skip", "wild", "wild-draw4", "wild-swap", "wild-custom-1"]
    others = [f"{color}-{rank}" for rank in "2357" for color in COLORS] * 2
    hands = [" ".join(thirty), *(" ".join(others[n::9][: 1 + n % 4]) for n in range(9))]
    rules = {"custom_cards": [{"name": "Everyone draws!", "effect": "others_draw"}]}
    bots = ["easy", "medium", "hard", "easy"] * 2
    crowd = seat([ada, bob], hands, "green-skip", "red-0", bots=bots, rules=rules)
    yield at("table-10", "Your turn", visit.open(crowd))
    visit.play("Swap Hands", "Blue")
    yield at("swap-picker", "Swap hands with")

    short = seat([ada, bob], ["red-1 red-2", "red-3 wild"], visibility="public", preset="party")
    visit.open(short).play("Red 1")
    yield at("uno", "Call UNO before")
    yield at("spectator", "You are watching", stranger.open(short))
    bob.move(short, "play", "red-3")
    yield at("catch", "Catch!")
    visit.play("Red 2")
    yield at("round-over", "Round 1 is over")

    hands = ["blue-1 blue-2", "red-skip red-reverse red-draw2 red-4 red-5 red-6"]
    slow = seat([ada, bob], hands, draw="green-1 green-2", position={"turn": 1})
    visit.open(slow).sees("Bob to play")
    yield at("my-games", "Waiting for players", visit.open())
    for card in ("red-skip", "red-reverse", "red-draw2", "red-4"):
        bob.move(slow, "play", card)
    yield at("missed", "While you were away", visit.open(slow))

    last = seat([ada, bob], ["red-1", SEVEN, "wild blue-9"], bots=["hard"], preset="quick")
    visit.open(last).play("Red 1")
    yield at("result", "You won!")
    ada.befriend(bob)
    with server.cursor() as cursor:
        rated = "INSERT INTO games_rating (player_id, mu, sigma, games) VALUES (%s, 30, 6, 4)"
        cursor.execute(rated, [bob.id])
    visit.follow("Bob")
    yield at("profile", "4 rated games · provisional")
    visit.press("Report")
    yield at("report", "What is wrong")
    yield at("friends", "No games together yet", visit.open("/friends"))
    yield at("leaderboard", "12.0", visit.open("/leaderboard"))
    visit.open(last).follow("Watch the replay")
    visit.page.get_by_label("Show").select_option("1")
    yield at("replay-seat", "Chosen cards")
    yield at("open-record", "Choose a file", visit.open("/record?seq=120"))
    record = json.loads((RECORDS / "house-rules.json").read_text())
    visit.choose_file(json.dumps(record).encode())
    yield at("replay", "anyone could have made and signed it")
    record["events"][17]["color"] = "red"
    visit.open("/record").choose_file(json.dumps(record).encode())
    yield at("replay-changed", "Check failed")
    visit.press("Back to the file")
    names = ("swap", "practice", "cancelled")
    many = [*((RECORDS / f"{name}.json").read_text() for name in names), json.dumps(record)]
    visit.open("/record?game=0a1b2c3d-0000-4000-8000-000000000000").sees("This link is to")
    visit.choose_file("\n".join(many).encode())
    yield at("many-records", "Check failed: 1")

    visit.foresee(f"status of 409|{REWRITTEN}")
    visit.open(crowd).sees("Your turn")
    stale = {"status": 409, "json": {"code": "stale_state"}}
    visit.page.route("**/moves", lambda route: route.fulfill(**stale), times=1)
    visit.press("Draw")
    yield at("refusal", "The game had moved on")
    for player in (ada, bob):
        player.move(crowd, "resign")
    yield at("resigned", "You resigned. Bots")
    visit.follow("Watch the replay")
    yield at("replay-10", "Chosen cards")
    visit.page.evaluate(_FALSE_RECEIPT, [ada.id, duel.split("/")[-1]])
    yield at("rewritten", REWRITTEN, visit.open(duel))
    yield at("dead-end", "No such page", visit.open("/nowhere"))
