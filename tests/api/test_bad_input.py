import json

import pytest
from django.db import OperationalError
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.rules import OPTIONS
from games.store.models import Game
from tests.support.api import seat

HANDS = [["red-1"], ["blue-1"]]


def cause(answer):
    assert answer.refusal == (400, "invalid_request")
    ((field, reasons),) = answer.body["errors"].items()
    assert reasons[0] in answer.body["detail"]
    return f"{field}: {reasons[0]}"


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("body", "named"),
    [
        (b'{"seats": 2', "body: Malformed JSON"),
        (b"seats=2", "body: Malformed JSON"),
        (b'{"a": "\xff"}', "body: Malformed JSON"),
        (b'{"a": "\x00"}', "body: Malformed JSON"),
        (b"[]", "body: Must be a JSON object"),
        (b"null", "body: Must be a JSON object"),
        (b"[" * 30_000, "body: The JSON is nested too deeply"),
        (b'{"a": ' + b"9" * 9000 + b"}", "body: A number has too many digits"),
        (b'{"a": 1, "a": 2}', "a: Given more than once"),
        (b'{"surprise": 1}', "surprise: Unknown field"),
        (b'{"\\ud800\\u0000": 1}', "Unknown field"),
    ],
    ids=range(11),
)
def test_a_body_that_cannot_be_read_on_any_route(ada, bob, body, named):
    game = seat([ada, bob])
    paths = [f"{game}/{verb}" for verb in ("moves", "join", "start", "leave", "cancel")]
    for path in ("/players", "/tokens", "/games", *paths):
        assert named in cause(ada.call("POST", path, body, key="k")), path
    assert named in cause(ada.call("PATCH", "/me", body))


def rules(**options):
    return {"seats": 2, "rules": options}


def practice(**position):
    return {"seats": 2, "position": {"hands": HANDS, "top_card": "red-7", **position}}


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({}, "seats: This field is required"),
        *[({"seats": n}, "seats: Must be a whole") for n in (1, 11, "2", 2.5, True, 10**400, [2])],
        ({"seats": float("nan")}, "seats: Must be a whole"),
        ({"seats": 2, "bots": ["easy", "easy"]}, "bots: A person must play"),
        ({"seats": 2, "bots": ["genius"]}, "bots.0: Must be one of: easy, medium"),
        ({"seats": 2, "bots": "easy"}, "bots: Must be a list"),
        ({"seats": 2, "visibility": "secret"}, "visibility: Must be one of"),
        ({"seats": 2, "rules": []}, "rules: Must be a JSON object"),
        (rules(speed=1), "rules.speed: Unknown field"),
        (rules(deck="tarot"), "rules.deck: Must be one of"),
        (rules(target_score=5001), "rules.target_score: Must be a whole number from 1 to 5000"),
        (rules(turn_seconds=2**63), "rules.turn_seconds: Must be a whole"),
        (rules(two_player_reverse_skips="no"), "Must be true or false"),
        (rules(turn_seconds=5, uno_window_seconds=6), "uno_window_seconds: Cannot be more"),
        (rules(uno_window_seconds=5, uno_grace_seconds=5), "uno_grace_seconds: Must be less"),
        ({"seats": 10, "rules": {"hand_size": 11}}, "Too few cards"),
        ({"seats": 8, "rules": {"deck": "classic", "hand_size": 13}}, "needs a deck of 109"),
        (rules(remove_cards=["red-0", "red-0"]), "does not have that many of red-0"),
        (rules(deck="blanks"), "The blanks deck needs one to four"),
        (rules(deck="classic", custom_cards=[{}]), "no card to write on"),
        (rules(custom_cards=[{}] * 4), "only three Customizable"),
        (rules(custom_cards=[{"as": "red-1"}]), "needs the blanks deck"),
        (rules(custom_cards=[{"effect": "win"}]), "custom_cards.0.effect: Must be one of"),
        (rules(custom_cards=[{"name": "a\0b"}]), "custom_cards.0.name: Must not contain NUL"),
        (rules(custom_cards=[{"name": "\ud800"}]), "custom_cards.0.name: Must not contain"),
        (rules(deck="blanks", custom_cards=[{"as": "red-1", "points": 9}]), "of its own"),
        (practice(hands=None), "position.hands: This field is required"),
        (practice(hands=[["red-1"], []]), "A hand cannot be empty"),
        (practice(hands=[["red-1"]]), "one for each of the 2 seats"),
        (practice(hands=[["red-11"], ["red-1"]]), "position.hands.0.0: 'red-11' is not a card"),
        (practice(draw_pile=["red-7", "red-7"]), "Has 3 of red-7, but the deck has 2"),
        (practice(top_card="wild-shuffle", color="red"), "wild-shuffle, but the deck has 0"),
        (practice(top_card=None, draw_pile=["wild-draw4"]), "No card could open"),
        (practice(top_card="wild"), "A wild top_card needs a color"),
        (practice(color="blue"), "Must be the color of red-7"),
        (practice(turn=2), "position.turn: Must be a whole number from 0 to 1"),
        (practice(scores=[500, 0]), "position.scores.0: Must be a whole number from 0 to 499"),
        (practice(scores=[]), "position.scores: Needs one for each"),
    ],
)
def test_an_impossible_game_is_refused_with_its_cause(ada, body, named):
    assert named in cause(ada.call("POST", "/games", body))
    assert not Game.objects.exists()


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        ("/players", {"username": "a\0"}, "username: "),
        ("/players", {"username": "\ud800"}, "username: "),
        ("/players", {"username": "a\u202eb"}, "username: Must not contain"),
        ("/players", {"username": "  "}, "username: "),
        ("/players", {"username": "a" * 65}, "username: "),
        ("/players", {"username": 7}, "username: Must be text"),
        ("/players", {"password": "short"}, "password: "),
        ("/players", {"password": "long enough\0"}, "password: Must not contain NUL"),
        ("/tokens", {"username": "ada"}, "password: This field is required"),
        ("{}/join", {"invite_code": "a\0"}, "invite_code: Must not contain NUL"),
        ("{}/moves", {}, "type: This field is required"),
        ("{}/moves", {"type": ["draw"]}, "type: Must be one of"),
        ("{}/moves", {"type": "play", "card": "red-1\0"}, "card: 'red-1\\x00' is not a card"),
        ("{}/moves", {"type": "play", "card": "wild", "color": "pink"}, "color: Must be one of"),
        ("{}/moves", {"type": "draw", "expected_seq": 10**30}, "expected_seq: Must be a whole"),
        ("{}/moves", {"type": "draw", "uno": 1}, "uno: Must be true or false"),
    ],
)
def test_a_bad_field_is_named(ada, bob, path, body, named):
    assert named in cause(ada.call("POST", path.format(seat([ada, bob])), body))


@pytest.mark.parametrize(
    "path",
    [
        *["/games?status=%00", "/games?my_turn=maybe", "/games?cursor=x", "/lobby?limit=0"],
        *["/lobby?cursor=%00", "{}/events?after=" + "9" * 30, "{}/events?after=x"],
        *["{}/events?include=hands", "{}/moves?cursor=-1", "{}/moves?limit=1001"],
    ],
)
def test_a_bad_query_is_named(ada, path):
    field = path.split("?")[1].split("=")[0]
    assert cause(ada.call("GET", path.format(ada.create(seats=2)))).startswith(f"{field}: ")


@pytest.mark.parametrize("key", ["k" * 256, "é", "a\0"])
def test_a_bad_idempotency_key_is_named(ada, key):
    assert "Idempotency-Key" in cause(ada.call("POST", "/games", {"seats": 2}, key=key))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_is_read_however_it_was_saved_or_labelled(ada, encoding):
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "text/html"}
    assert ada.post("/games", '{\r\n"seats": 2}\r\n'.encode(encoding), headers=headers)["seq"] == 0


def test_errors_outside_the_routes_have_the_same_shape(ada):
    assert ada.call("GET", "/nowhere").refusal == (404, "not_found")
    assert ada.call("GET", "/games/7").refusal == (404, "not_found")
    assert ada.call("PUT", "/games").refusal == (405, "method_not_allowed")
    assert ada.call("POST", "/games", b" " * 70_000, key="k").refusal == (413, "too_large")


def test_with_the_database_down_the_answer_is_503(ada, monkeypatch):
    def down(secret, **how):
        raise OperationalError("connection refused")

    monkeypatch.setattr("players.authentication.find_token", down)
    answer = ada.call("GET", "/games")
    assert (answer.refusal, answer.headers["Retry-After"]) == ((503, "unavailable"), "1")


words = st.sampled_from(["red-1", "wild", "blanks", "penalty", "red", "next_draws", "play"])
fields = st.sampled_from(["hands", "top_card", "color", "as", "effect", "count", "name", "scores"])
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(fields, inner, max_size=3),
    max_leaves=6,
)


@pytest.mark.thorough
@given(st.dictionaries(st.sampled_from(list(OPTIONS)), values, max_size=2), st.none() | values)
@settings(max_examples=150)
def test_no_options_or_position_give_a_500(ada, options, position):
    body = {"seats": 2, "bots": ["easy"], "rules": options, "position": position}
    assert ada.call("POST", "/games", json.dumps(body).encode()).status in (201, 400)
