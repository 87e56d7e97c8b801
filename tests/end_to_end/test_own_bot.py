"""The `bot` command against a real server."""

import json
import re
import signal
from pathlib import Path

from games.audit.verify import verify
from games.bots.own import OwnBot
from games.bots.roster import BOTS
from games.engine.position import read_position
from games.engine.rules import read_new_rules
from games.simulation import own_seats, rounds
from tests.support.api import OverHttp, User, seat
from tests.support.clock import START, Clock
from tests.support.own_bots import PAGES_BOT, SIGN_UP_AND_PLAY, running
from tests.support.server import eventually

PLAY = "exec uno-game-server bot {}:choose --url http://127.0.0.1:8000"
PAGE = (Path(__file__).parents[2] / "docs/apps/simulate.md").read_text()
SERVER_ONLY = set(re.findall(r"`(\w+)`", re.search(r"only a server has: (.*?)\.", PAGE, re.S)[1]))
NOTING = """
import json

def choose(game, events):
    with open("asked.ndjson", "a") as file:
        print(json.dumps([game, events]), file=file)
    return game["me"]["legal_moves"][0]
"""


def bot_account(server, **account):
    made = User(OverHttp(server.url)).post("/players", {"bot": True, **account})
    return User(OverHttp(server.url), made["token"], made["player"])


def token_of(account, scope="play"):
    return account.post("/me/devices", {"scope": scope})["token"]


def play_a_little(person, games):
    """Make a move in each game that waits for one, and give the games as they were."""
    seen = [person.get(game) for game in games]
    for game, it in zip(games, seen, strict=True):
        if it["turn"] == it["me"]["seat"]:
            move = {**it["me"]["legal_moves"][0], "expected_seq": it["seq"]}
            assert person.call("POST", f"{game}/moves", move).status in (201, 409)
    return seen


def test_a_function_is_handed_the_same_offline_and_on_a_server(server, tmp_path, monkeypatch):
    # It leaves `medium` no choice, and leads through a missed UNO, a draw and a drawn card.
    cards = {
        "hands": [["blue-1", "red-2"], ["wild-draw4", "yellow-8", "yellow-8"]],
        "top_card": "red-7",
        "draw_pile": ["blue-4", "blue-4", "blue-5", "blue-5", "yellow-3"],
    }
    (tmp_path / "noting.py").write_text(NOTING)
    log = tmp_path / "asked.ndjson"
    options = {"max_rounds": 1, "time_limit_seconds": 3600}
    account, clock = bot_account(server, username="noting:choose"), Clock(server.cursor)
    clock.stop()
    try:
        game = account.create(seats=2, bots=["medium"], rules=options, position=cards)
        with running(PLAY.format("noting"), tmp_path, server, UNO_TOKEN=token_of(account)):
            eventually(lambda: account.get(game)["status"] == "finished")
    finally:
        clock.reset()
    online = log.read_text().splitlines()
    log.unlink()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(rounds, "_START", int(START.timestamp() * 1000))
    monkeypatch.setattr(own_seats, "_BOTS_PATIENCE", 1000)
    players = [("noting:choose", OwnBot.named("noting:choose")), ("medium", BOTS["medium"])]
    rules = read_new_rules(options)
    rounds.play_round(
        [rounds.Player(*it) for it in players], rules, "1", read_position(cards, rules, 2)
    )
    offline = log.read_text().splitlines()

    def without_ids(line):
        return json.loads(re.sub(r'"id": "[-0-9a-f]{36}"', '"id": ""', line))

    for on, off in zip(map(without_ids, online), map(without_ids, offline), strict=True):
        assert on[0].keys() - off[0].keys() == SERVER_ONLY
        assert off == [{name: it for name, it in on[0].items() if name not in SERVER_ONLY}, on[1]]
    asked = [json.loads(line)[0] for line in offline]
    assert {it["phase"] for it in asked} == {"play", "drawn", "answer_draw"}
    assert any(it["uno_window"] and it["turn"] == 1 for it in asked)


def test_the_pages_bot_finishes_its_games_across_a_restart_of_either_side(server, tmp_path):
    (tmp_path / "mine.py").write_text(PAGES_BOT)
    ada = server.guest()
    hands = [["red-1", "red-2", "red-3", "red-4"], ["red-5", "wild", "red-6", "red-7"]]
    position = {"hands": hands, "top_card": "red-9", "draw_pile": ["blue-1", "blue-2"] * 2}
    table = {"seats": 2, "rules": {"max_rounds": 1}, "position": position}
    games = [ada.create(**table) for _ in range(3)]

    def play_until(condition):
        eventually(lambda: condition(play_a_little(ada, games)), 120)

    script = SIGN_UP_AND_PLAY.replace(
        "uno-game-server bot", "echo $UNO_TOKEN >token; uno-game-server bot"
    )
    with running(script, tmp_path, server) as bot:
        eventually(lambda: "plays as Robin" in bot.log.read_text())
        for game in games:
            ada.post(f"{game}/invitations", {"username": "robin"})
        eventually(lambda: all(ada.get(game)["status"] == "active" for game in games))
        play_a_little(ada, games)
        server.kill_every_process()
        server.start()
        assert {ada.get(game)["status"] for game in games} == {"active"}
        play_until(lambda seen: all(it["status"] == "finished" for it in seen))
        assert "Waiting for the server" in bot.log.read_text()

        games.append(ada.create(**table))
        ada.post(f"{games[-1]}/invitations", {"username": "robin"})
        eventually(lambda: ada.get(games[-1])["status"] == "active")

    # Both a running game and an invitation wait for it to come back.
    games.append(ada.create(**table))
    ada.post(f"{games[-1]}/invitations", {"username": "robin"})
    token = (tmp_path / "token").read_text()
    with running(PLAY.format("mine"), tmp_path, server, UNO_TOKEN=token) as bot:
        play_until(lambda seen: all(it["status"] == "finished" for it in seen))
        bot.send_signal(signal.SIGINT)
        assert bot.wait(60) == 130
    assert "Traceback" not in bot.log.read_text() and "legal move" not in bot.log.read_text()
    for game in games:
        record = ada.get(f"{game}/record")
        assert verify(record).entropy_from == [1]
        assert {it["by"] for it in record["moves"] if it["seat"] == 1} <= {"player", "system"}


def test_it_comes_back_outlives_faults_acts_out_of_turn_and_stops_with_its_token(server, tmp_path):
    (tmp_path / "faulty.py").write_text(
        "def choose(game, events):\n"
        '    if game["top_card"] == "red-1": return 1 / 0\n'
        '    if game["top_card"] == "red-2": return {"type": "play", "card": "blue-9"}\n'
        '    return game["me"]["legal_moves"][-1 if game["uno_window"] else 0]\n'
    )
    ada, account = server.guest(), bot_account(server)
    hands, clock = ["red-8 red-9 green-9", "red-3 blue-9 blue-8"], Clock(server.cursor)
    away = seat([account, ada], hands, draw="blue-1 blue-2 blue-3 " * 2, rules={"turn_seconds": 60})
    while (game := account.get(away))["seats"][0]["state"] != "away":
        clock.advance(seconds=61)
        eventually(lambda: account.get(away)["seq"] > game["seq"])
    raises, illegal = (seat([account, ada], hands, top) for top in ("red-1", "red-2"))
    hands = ["red-4 red-5", "blue-1 blue-2", "green-1 green-2"]
    people = [ada, server.guest(), account]
    caught = seat(people, hands, draw="blue-3 blue-4", rules={"uno_grace_seconds": 2})
    hands = ["red-4 red-5 red-6", "blue-1 blue-2", "green-1 green-2 red-4"]
    jumped = seat(people, hands, rules={"jump_in": True})

    with running(PLAY.format("faulty"), tmp_path, server, UNO_TOKEN=token_of(account)) as bot:
        eventually(lambda: account.get(away)["seats"][0]["state"] == "playing")
        eventually(lambda: [ada.get(it)["top_card"] for it in (raises, illegal)] == ["red-8"] * 2)
        ada.move(caught, "play", "red-4")
        eventually(lambda: "uno_caught" in [it["type"] for it in ada.events(caught)])
        ada.move(jumped, "play", "red-4")
        eventually(lambda: "jumped_in" in [it["type"] for it in ada.events(jumped)])
        (lent,) = [it for it in account.listed("/me/devices") if it["scope"] == "play"]
        account.ok("DELETE", f"/me/devices/{lent['id']}")
        assert bot.wait(60) == 1
    said = bot.log.read_text()
    assert 'faulty.py", line 2' in said and "ZeroDivisionError" in said
    assert "'blue-9', 'type': 'play'}, which is not a legal" in said and said.count("instead") == 2
    assert "refuses the token" in said.splitlines()[-1]


def test_a_token_that_only_reads_is_refused(server, tmp_path):
    (tmp_path / "mine.py").write_text(PAGES_BOT)
    token = token_of(bot_account(server), "read")
    with running(PLAY.format("mine"), tmp_path, server, UNO_TOKEN=f"Bearer {token}\r") as bot:
        assert bot.wait(60) == 1
    assert "needs the scope play" in bot.log.read_text()


def test_it_leaves_a_persons_rated_games_alone(server, tmp_path):
    (tmp_path / "mine.py").write_text(PAGES_BOT)
    ada, bob = (bot_account(server, bot=False, password="plum tree lantern") for _ in range(2))
    rated = seat([ada, bob], visibility="public")
    while (game := bob.get(rated))["turn"] == 1:
        play_a_little(bob, [rated])
    with running(PLAY.format("mine"), tmp_path, server, UNO_TOKEN=token_of(ada)) as bot:
        eventually(lambda: "rated games are left to you" in bot.log.read_text())
        practice = seat([ada, bob], ["red-1 red-2 red-3", "blue-1 blue-2"])
        eventually(lambda: bob.get(practice)["turn"] == 1)
    assert game["rated"] and bob.get(rated)["seq"] == game["seq"]


def test_it_enters_a_tournament_by_its_link_and_plays_it_through(server, tmp_path):
    (tmp_path / "mine.py").write_text(PAGES_BOT)
    person, token = server.guest(), token_of(bot_account(server))
    contest = {"name": "Bots", "rounds": 1, "table_size": 2, "round_seconds": 600, "bots": True}
    made = person.post("/tournaments", {**contest, "rules": {"max_rounds": 1, "hand_size": 2}})
    path = f"/tournaments/{made['id']}"
    link = f"{server.url}/#{path}?code={made['invite_code']}."
    script = f"exec uno-game-server bot mine:choose --tournament '{link}'"
    with running(script, tmp_path, server, UNO_TOKEN=token) as process:
        eventually(lambda: person.post(f"{path}/join")["entrants"] == 2)
        person.post(f"{path}/start")
        game = f"/games/{eventually(lambda: person.get(path)['me']['game'])}"
        eventually(lambda: person.get(game)["status"] == "active")
        eventually(lambda: play_a_little(person, [game])[0]["status"] == "finished")
        assert process.wait(30) == 0
    assert re.search(r"The tournament is over: rank [12], with \d+ points", process.log.read_text())
    assert not any(it["rounds"][0]["absent"] for it in person.listed(f"{path}/standings"))
    told = [it["type"] for it in person.events(game)]
    assert (told.count("entropy_promised"), told.count("entropy_added")) == (1, 1)
