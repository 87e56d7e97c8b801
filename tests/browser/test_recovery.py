"""A move is played once, whatever happens to the page, the network or the server."""

from tests.browser.screens import people
from tests.support.api import seat

HANDS = ["red-1 red-2 red-3 red-4 blue-9", "red-5 red-6 red-8 red-9"]
NO_ANSWER = "No answer from the server"
FAILED_REQUEST = "Failed to load resource: (net::ERR_|.* status of 503)"


def cards_played(user, game):
    return [move["card"] for move in user.get(f"{game}/moves")["results"] if move["type"] == "play"]


def test_a_reload_and_a_server_restart_lose_nothing(server, visit_as):
    ada, bob = people(server, None, None)
    game = seat([ada, bob], HANDS)
    visit, keys = visit_as(ada).open(game), []
    visit.foresee(FAILED_REQUEST)
    visit.page.on(
        "request", lambda it: "/moves" in it.url and keys.append(it.headers.get("idempotency-key"))
    )

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    # The first move arrives and its answer is lost, and the second does not arrive.
    for card, reply, lose in (("Red 1", "red-5", lose_the_answer), ("Red 2", "red-6", None)):
        visit.page.route("**/moves", lose or (lambda route: route.abort()))
        visit.play(card)
        visit.sees("Sending your move")
        visit.page.wait_for_event("requestfailed", lambda it: it.method == "POST")
        visit.page.goto("about:blank")
        visit.page.unroute_all(behavior="ignoreErrors")
        visit.open(game).sees("to play")
        bob.move(game, "play", reply)
        visit.sees("Your turn")

    server.kill_every_process()
    visit.play("Red 3")
    visit.sees(NO_ANSWER)
    server.start()
    visit.holds("Red 4", "Blue 9")
    bob.move(game, "play", "red-8")
    visit.hears("played Red 8.")
    visit.page.reload()
    visit.holds("Red 4", "Blue 9")

    assert cards_played(ada, game) == ["red-1", "red-5", "red-2", "red-6", "red-3", "red-8"]
    sent = [key for key in keys if key]
    assert len(set(sent)) == 3 and all(sent.count(key) > 1 for key in sent)


def test_a_move_made_offline_is_not_played_in_a_later_turn(server, visit_as):
    ada, bob = people(server, None, None)
    game = seat([ada, bob], HANDS)
    visit = visit_as(ada).open(game)
    visit.foresee(f"{FAILED_REQUEST}|status of 409")
    visit.sees("Your turn")

    visit.context.set_offline(True)
    visit.play("Red 1")
    visit.sees(NO_ANSWER)
    ada.move(game, "play", "red-2")
    bob.move(game, "play", "red-5")
    visit.context.set_offline(False)

    visit.sees("The game had moved on")
    visit.holds("Red 1", "Red 3", "Red 4", "Blue 9")
    assert cards_played(ada, game) == ["red-2", "red-5"]
