import pytest

from tests.support.api import counts, seat


def names(view):
    return [s["player"]["username"] if s["player"] else s["bot"] for s in view["seats"]]


def test_a_game_waits_until_it_is_full_and_then_deals(ada, bob, cat):
    game = seat([ada, bob], seats=4, bots=["Medium"])
    waiting = ada.get(game)
    assert (waiting["status"], waiting["turn"], waiting["phase"]) == ("waiting", None, None)
    assert names(waiting) == ["ada", "bob", None, "medium"]
    assert ada.call("POST", f"{game}/moves", {"type": "draw"}).refusal == (409, "game_not_active")

    started = cat.post(f"{game}/join", {"invite_code": waiting["invite_code"]})

    assert (started["status"], started["round"], started["me"]["seat"]) == ("active", 1, 2)
    assert sum(counts(started)) + started["draw_pile_count"] + 1 == 112
    assert started == cat.get(game)


def test_the_defaults_are_filled_in(ada):
    rules = ada.post("/games", {"seats": 2, "rules": {"uno_timeout": "penalty"}})["rules"]
    wanted = {"deck": "swap", "target_score": 500, "turn_seconds": 259200, "max_rounds": None}
    assert rules.items() >= {**wanted, "uno_penalty": 4, "uno_window_seconds": 10}.items()
    assert ada.post("/games", {"seats": 2, "rules": rules})["rules"] == rules
    timed = ada.post("/games", {"seats": 2, "rules": {"turn_seconds": 60}})["rules"]
    assert timed["uno_window_seconds"] == 60


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        *[("GET", path, b"") for path in ("", "/events", "/moves")],
        *[("POST", path, {}) for path in ("/join", "/start", "/leave", "/cancel")],
        ("POST", "/join", {"invite_code": "WRONG"}),
        ("POST", "/moves", {"type": "draw", "expected_seq": 99}),
    ],
)
def test_to_an_outsider_a_private_game_is_like_none(ada, bob, method, path, body):
    real = bob.call(method, ada.create(seats=2) + path, body)
    missing = bob.call(method, f"/games/{'0' * 8}-0000-0000-0000-{'0' * 12}{path}", body)
    assert real.refusal == (404, "not_found") and real.body == missing.body


def test_an_invite_needs_only_its_code_however_it_is_typed(ada, bob):
    made = ada.post("/games", {"seats": 2})
    code = made["invite_code"].lower().replace("0", "o")
    typed = f"{code[:6]}-{code[6:]}"

    invite = bob.get(f"/invites/{typed}")

    assert (invite["commitment"], names(invite)) == (made["commitment"], ["ada", None])
    joined = bob.post(f"/games/{invite['id'].upper()}/join/", {"invite_code": f" {typed} "})
    assert joined["status"] == "active"
    assert bob.call("GET", "/invites/no%00pe").refusal == (404, "not_found")


def test_anyone_may_join_or_watch_a_public_game(ada, bob, cat):
    game = ada.create(seats=2, visibility="public")
    bob.post(f"{game}/join")

    watched = cat.get(game)
    assert (watched["me"], watched["invite_code"], watched["seed"]) == (None, None, None)
    assert not any("cards" in event for event in cat.events(game))
    assert cat.call("POST", f"{game}/join").refusal == (409, "game_full")
    assert cat.call("POST", f"{game}/moves", {"type": "resign"}).refusal == (403, "not_seated")


def test_joining_again_changes_nothing(ada, bob):
    game = seat([ada, bob])
    before = bob.get(game)
    assert bob.post(f"{game}/join") == before


def test_only_the_host_starts_and_empty_seats_go(ada, bob, cat):
    game = seat([ada, bob, cat], seats=6, bots=["easy"], start="by_host")
    assert bob.post(f"{game}/leave")["me"] is None
    assert cat.call("POST", f"{game}/start").refusal == (403, "not_allowed")

    started = ada.post(f"{game}/start")

    assert names(started) == ["ada", "cat", "easy"]
    assert cat.get(game)["me"]["seat"] == 1 and len(cat.get(game)["me"]["hand"]) >= 7
    assert bob.call("GET", game).status == 404
    told = [event["type"] for event in ada.events(game)]
    assert told[:5] == ["game_created", *["player_joined"] * 2, "player_left", "game_started"]
    for late in ("start", "leave", "cancel"):
        assert ada.call("POST", f"{game}/{late}").refusal == (409, "game_already_started")


def test_a_full_game_still_waits_for_its_host(ada, bob):
    assert ada.get(seat([ada, bob], start="by_host"))["status"] == "waiting"


def test_a_seat_that_was_left_is_the_next_one_taken(ada, bob, cat):
    game = seat([ada, bob, cat], seats=4, visibility="public")
    bob.post(f"{game}/leave")
    assert bob.post(f"{game}/join")["me"]["seat"] == 1


def test_too_few_cannot_start(ada, bob):
    alone = ada.create(seats=3)
    practice = seat([ada, bob], ["red-1", "red-2", "red-3"], seats=3)
    for game in (alone, practice):
        assert ada.call("POST", f"{game}/start").refusal == (409, "not_enough_players")


@pytest.mark.parametrize(("how", "reason"), [("cancel", "cancelled"), ("leave", "host_left")])
def test_the_host_cancels_and_the_seed_is_published(ada, bob, cat, how, reason):
    game = seat([ada, bob], seats=3, visibility="public")
    assert bob.call("POST", f"{game}/cancel").refusal == (403, "not_allowed")

    ended = ada.post(f"{game}/{how}")

    assert (ended["status"], ended["end_reason"], len(ended["seed"])) == ("cancelled", reason, 64)
    assert cat.call("POST", f"{game}/join").refusal == (409, "game_not_active")
