"""What tokens with a scope see. tests/api/test_access.py has the routes that they reach."""

from players import limits, scoped_tokens, tokens
from tests.api.test_secrecy import reads
from tests.support.api import User, seat

HANDS = ["red-1 yellow-7 yellow-8", "blue-1 blue-2"]


def lend(user, scope):
    return User(user.transport, user.post("/me/devices", {"scope": scope})["token"], user.player)


def test_a_read_token_watches_a_running_game_and_has_the_seat_once_it_is_over(ada, bob, cat):
    game, auditor = seat([ada, bob], HANDS, draw="green-5", visibility="public"), lend(ada, " READ")
    ada.move(game, "draw")
    code = ada.get(game)["invite_code"]

    for path in ("", "/events?include=game,proof", "/replay", "/replay?seq=5"):
        assert auditor.get(game + path) == cat.get(game + path)
    assert auditor.get("/games")["results"] == [cat.get(game)]
    for user, leaks in ((ada, True), (auditor, False)):
        # The catalog names every card.
        seen = repr([body for path, *_, body in reads(user, game, code) if path != "/rules"])
        assert [it in seen for it in ("yellow-7", "green-5", code)] == [leaks] * 3
    # Its tag is a spectator's too, so it never keeps a player's copy for its own.
    tag = {"If-None-Match": ada.call("GET", game).headers["ETag"]}
    assert auditor.call("GET", game, headers=tag).status == 200

    bob.move(game, "resign")
    assert auditor.get(game) == ada.get(game) and auditor.get(f"{game}/record")


def test_a_play_token_plays_but_sees_no_email(ada, bob, mailbox):
    ada.ok("PATCH", "/me", {"email": "ada@example.org"})
    bot = lend(ada, "play")
    game = seat([bot, bob], HANDS)
    assert bot.move(game, "play", "red-1")["game"]["me"]["hand"] == ["yellow-7", "yellow-8"]
    assert bot.get("/me") == {**ada.get("/me"), "unconfirmed_email": None} != ada.get("/me")


def test_a_read_token_cannot_use_up_the_players_moves(ada, monkeypatch):
    auditor = lend(ada, "read")
    monkeypatch.setattr(limits.CHANGES, "most", 2)
    assert [auditor.call("POST", "/games").status for _ in range(3)] == [403, 403, 429]
    assert ada.create(seats=2)


def test_scoped_tokens_and_devices_never_push_each_other_out(nobody, monkeypatch):
    monkeypatch.setattr(scoped_tokens, "MOST_SCOPED", 1)
    monkeypatch.setattr(tokens, "MOST_DEVICES", 1)
    credentials = {"username": "eve", "password": "long enough"}
    eve = nobody.sign_up(**credentials)
    assert "scope" in eve.call("POST", "/me/devices", {"scope": "full"}).body["errors"]
    lend(eve, "play")
    assert eve.call("POST", "/me/devices", {"scope": "read"}).refusal == (409, "limit_reached")
    devices = User(nobody.transport, **nobody.post("/tokens", credentials)).get("/me/devices")
    assert [it["scope"] for it in devices["results"]] == ["play", "full"]
