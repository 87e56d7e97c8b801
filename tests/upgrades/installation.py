"""Uses a server as people do, and notes what they would expect of it after an upgrade."""

import json
from uuid import uuid4

from tests.browser.chromium import Visit
from tests.support.api import OverHttp, User, seat
from tests.support.server import eventually, run

PASSWORD = "plum tree lantern"
HANDS = ["red-1 red-2 red-3 red-4", "red-5 red-6 red-8 red-9"]
SHORT = {"max_rounds": 1, "hand_size": 3}
# The permissions are those that the operators' manual tells them to grant.
APPOINT = f"""
from django.contrib.auth.models import Permission, User
granted = ["change_player", "change_game", "change_report", "view_moderatoraction"]
user = User.objects.create_user("mo", password="{PASSWORD}", is_staff=True)
user.user_permissions.set(Permission.objects.get(codename=it) for it in granted)
"""


def play(users, game, moves):
    view = users[0].get(game)
    for _ in range(moves):
        if view["status"] == "active":
            view = move_on(users[view["turn"]], game)


def move_on(user, game):
    """Make the move that brings the end nearest, and give the Game."""
    legal = user.get(game)["me"]["legal_moves"]
    move = next((it for it in legal if it["type"] == "play"), legal[0])
    return user.post(f"{game}/moves", {**move, "uno": True})["game"]


def use_the_api(server):
    """Give the players' tokens, the POSTs that had a key, and what was read, with the answers."""
    nobody, posts = User(OverHttp(server.url)), []

    def post(user, path, body):
        sent = {"token": user.token, "path": path, "body": body, "key": str(uuid4())}
        answer = user.call("POST", path, body, key=sent["key"])
        assert answer.status < 300, answer.body
        posts.append({**sent, "status": answer.status, "answer": answer.body})
        return answer.body

    ada, bob = nobody.sign_up("ada", PASSWORD), nobody.sign_up("bob")
    signed_up = post(nobody, "/players", {"username": "cat"})
    cat = User(nobody.transport, signed_up["token"], signed_up["player"])

    made = post(ada, "/games", {"seats": 2, "rules": SHORT})
    post(bob, f"/games/{made['id']}/join", {"invite_code": made["invite_code"]})
    practice = seat([ada, bob], HANDS, rules=SHORT)
    post(ada, f"{practice}/moves", {"type": "play", "card": "red-1"})
    post(bob, f"{practice}/moves", {"card": "red-5", "type": "play"})
    finished = seat([ada, bob], rules=SHORT, visibility="public")
    play([ada, bob], finished, 1000)
    ada.invite(cat, waiting := seat([ada, bob], seats=3, rules=SHORT))

    paths = ["/me", "/me/inbox", "/keys", "/leaderboard", waiting, finished, f"{finished}/record"]
    paths += [practice, f"{practice}/moves", f"{practice}/events?after=-1"]
    reads = [
        {"token": user.token, "path": path, "answer": user.get(path)}
        for user in (ada, bob)
        for path in paths
    ]
    users = {"ada": ada, "bob": bob, "cat": cat}
    return {
        "tokens": {name: it.token for name, it in users.items()},
        "posts": posts,
        "reads": reads,
    }


def begin_a_tournament(server):
    """Give one that is in its second and last round, with its two entrants' tokens."""
    nobody = User(OverHttp(server.url))
    entrants = [nobody.sign_up(name) for name in ("fay", "gus")]
    setup = {"name": "Kept cup", "rounds": 2, "table_size": 2, "round_seconds": 7 * 86400}
    made = entrants[0].post("/tournaments", {**setup, "rules": SHORT, "visibility": "public"})
    path = f"/tournaments/{made['id']}"
    for user in entrants:
        user.post(f"{path}/join")
    entrants[0].post(f"{path}/start")
    play_round(entrants, path, 1)
    dealt_game(entrants[0], path, 2)
    standings = entrants[0].get(f"{path}/standings")
    return {"path": path, "tokens": [it.token for it in entrants], "standings": standings}


def dealt_game(user, tournament, number):
    def dealt():
        games = user.get(f"{tournament}/games?round={number}")["results"]
        return next((it for it in games if it["status"] == "active"), None)

    return eventually(dealt)


def play_round(entrants, tournament, number):
    game, by_id = dealt_game(entrants[0], tournament, number), {it.id: it for it in entrants}
    play([by_id[it["player"]["id"]] for it in game["seats"]], f"/games/{game['id']}", 1000)


def watch_the_log(server, folder, state=None):
    """Run `watch-log`, from this state if there is one, and give its new state."""
    keys, kept = folder / "keys.json", folder / "log-state"
    keys.write_text(json.dumps(User(OverHttp(server.url)).get("/keys")))
    if state:
        kept.write_text(state)
    watched = run("watch-log", f"{server.url}/log", "--keys", keys, "--state", kept, no_proxy="*")
    assert watched.returncode == 0, watched.stdout + watched.stderr
    return kept.read_text()


def appoint_a_moderator(server, tokens):
    """Make one, and a report for them to deal with."""
    made = run("manage", "shell", "--command", APPOINT, UNO_DATA_DIR=str(server.data))
    assert made.returncode == 0, made.stderr
    nobody = User(OverHttp(server.url))
    pest = nobody.sign_up("pest")
    game = seat([pest], seats=2, visibility="public")
    reporter = User(nobody.transport, tokens["cat"])
    report = reporter.post("/reports", {"player": pest.id, "reason": "spam"})
    return {"username": "mo", "report": report["id"], "pest": pest.token, "game": game}


def use_the_browser(server, browser):
    """Give what the browser has stored, and the games that it has stored something about."""
    nobody = User(OverHttp(server.url))
    dee, eve = nobody.sign_up("dee", PASSWORD), nobody.sign_up("eve")
    allowed = {"service_workers": "allow", "permissions": ["notifications"]}
    visit = Visit(browser, server.url, moving=True, **allowed)

    visit.open().press("Play now")
    visit.sees("Round 1", "h1")
    games = {"guests": visit.page.url.partition("#")[2]}
    visit.press("Settings")
    visit.page.get_by_label("Pace of the others").select_option("instant")

    form = visit.open("/sign-in").page.locator("form", has_text="I have an account")
    form.get_by_label("Name").fill("dee")
    form.get_by_label("Password").fill(PASSWORD)
    form.get_by_role("button", name="Sign in").click()
    visit.sees("You have no games yet")
    visit.open(seat([eve, dee], HANDS, rules=SHORT)).press("Not now")

    play([dee, eve], ended := seat([dee, eve], rules=SHORT), 1000)
    visit.open(f"{ended}/replay").page.wait_for_function("() => localStorage['uno.log']")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    # One move arrives and its answer is lost, and another does not arrive. Both stay to be sent.
    for name, lose in (("answer_lost", lose_the_answer), ("move_lost", lambda it: it.abort())):
        games[name] = seat([dee, eve], HANDS, rules=SHORT)
        visit.page.route(f"**{games[name]}/moves", lose)
        with visit.page.expect_event("requestfailed", lambda it: it.method == "POST"):
            visit.open(games[name]).play("Red 1")
        visit.page.wait_for_function(
            '(id) => Object.values(localStorage).some((it) => it.includes(id) && /"key"/.test(it))',
            arg=games[name].rpartition("/")[2],
        )

    stored = visit.context.storage_state(indexed_db=True)
    visit.context.close()
    (origin,) = stored["origins"]
    assert not origin.get("indexedDB"), "keep that too"
    storage = {it["name"]: it["value"] for it in origin["localStorage"]}
    assert len(json.loads(storage[f"uno.outbox.{dee.id}"])) == 2
    return {"localStorage": storage, "cookies": stored["cookies"], "games": games}
