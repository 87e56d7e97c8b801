import pytest

from players.models import Token
from tests.support.api import counts, seat, work

HANDS = ["red-1 red-2 wild", "red-3 blue-2", "green-1 green-2"]
PILE = "yellow-2 yellow-3 yellow-4 yellow-5 yellow-6 yellow-8"


@pytest.fixture
def game(ada, bob, cat, clock):
    return seat([ada, bob, cat], HANDS, draw=PILE)


def test_a_move_answers_with_its_events_and_the_game(ada, game):
    before = ada.get(game)
    answer = ada.call("POST", f"{game}/moves", {"type": " Play", "card": "WILD", "color": "Blue"})

    assert answer.status == 201 and answer.body["game"] == ada.get(game)
    assert answer.body["events"] == [
        {
            "seq": before["seq"] + 1,
            "type": "card_played",
            "at": "2027-01-01T10:00:00Z",
            "by": "player",
            "seat": 0,
            "card": "wild",
            "color": "blue",
        }
    ]
    after = answer.body["game"]
    assert (after["practice"], after["turn_deadline"]) == (True, "2027-01-04T10:00:00Z")


def test_every_legal_move_can_be_posted_as_it_is(ada, bob):
    hands = ["red-1 wild-swap blue-9", "blue-1"]
    moves = ada.get(seat([ada, bob], hands))["me"]["legal_moves"]
    assert len(moves) == 1 + 4 * 2 + 1
    for move in moves:
        assert ada.call("POST", f"{seat([ada, bob], hands)}/moves", move).status == 201


def test_nulls_and_fields_that_say_nothing_are_accepted(ada, bob, game):
    ada.move(game, "play", "red-1", color="red", swap_with=None, uno=False, expected_seq=None)
    assert counts(bob.move(game, "draw", uno=True)["game"]) == [2, 3, 2]


@pytest.mark.parametrize(
    ("move", "refusal"),
    [
        ({"type": "pass"}, (409, "wrong_phase")),
        ({"type": "play", "card": "red-9"}, (409, "card_not_in_hand")),
        ({"type": "catch_uno"}, (409, "no_uno_window")),
        ({"type": "play", "card": "wild"}, (400, "invalid_request")),
        ({"type": "timeout"}, (400, "invalid_request")),
        ({"type": "cancel"}, (400, "invalid_request")),
    ],
)
def test_a_refused_move_changes_nothing(ada, game, move, refusal):
    before = ada.get(game), ada.events(game), ada.get(f"{game}/moves")
    assert ada.call("POST", f"{game}/moves", move).refusal == refusal
    assert (ada.get(game), ada.events(game), ada.get(f"{game}/moves")) == before


def test_a_uno_call_voids_expected_seq_but_not_expected_turn_id(ada, bob, cat, game):
    ada.move(game, "play", "red-1")
    seen = bob.move(game, "play", "red-3")["game"]
    now = bob.move(game, "call_uno")["game"]["seq"]

    stale = cat.call("POST", f"{game}/moves", {"type": "draw", "expected_seq": seen["seq"]})
    assert (stale.refusal, stale.body["seq"]) == ((409, "stale_state"), now)
    queued = {"type": "draw", "expected_turn_id": seen["turn_id"]}
    cat.post(f"{game}/moves", queued)
    assert ada.call("POST", f"{game}/moves", queued).refusal == (409, "stale_state")


def test_a_window_says_when_a_bot_will_end_it(ada, clock):
    game = seat([ada], ["red-1 red-2", "blue-5 blue-6"], draw=PILE, bots=["medium"])
    window = ada.move(game, "play", "red-1")["game"]["uno_window"]
    assert window["bot_moves_at"] == "2027-01-01T10:00:10Z"
    for seconds, left in ((9.75, 1), (0.25, 5)):
        clock.advance(seconds=seconds)
        work(game)
        assert counts(ada.get(game))[0] == left


def test_a_catch_at_the_time_shown_is_never_too_early(ada, bob, clock):
    rules = {"uno_grace_seconds": 2, "uno_window_seconds": 9}
    game = seat([ada, bob], ["red-1 red-2", "blue-1"], draw=PILE, rules=rules)
    window = ada.move(game, "play", "red-1")["game"]["uno_window"]
    assert window == {
        "seat": 0,
        "catchable_at": "2027-01-01T10:00:03Z",
        "closes_at": "2027-01-01T10:00:09Z",
        "bot_moves_at": None,
    }
    clock.advance(seconds=1.9)
    assert bob.call("POST", f"{game}/moves", {"type": "catch_uno"}).refusal[1] == "catch_too_early"
    clock.advance(seconds=0.85)
    assert counts(bob.move(game, "catch_uno")["game"]) == [5, 1]


def test_a_clock_that_is_set_back_does_not_take_the_game_with_it(ada, game, clock):
    clock.advance(hours=-1)
    assert ada.move(game, "draw")["events"][0]["at"] == "2027-01-01T10:00:00Z"


def test_only_the_challenger_is_shown_the_hand(ada, bob, cat):
    game = seat([ada, bob, cat], ["wild-draw4 red-1 blue-2", "green-5", "green-6"], draw=PILE)
    waiting = ada.move(game, "play", "wild-draw4", color="blue")["game"]
    assert waiting["challengeable"] == {"seat": 0, "previous_color": "red"}
    bob.move(game, "challenge")

    shown = [
        [event.get("cards") for event in user.events(game) if event["type"] == "hand_shown"]
        for user in (ada, bob, cat)
    ]
    assert shown == [[None], [["red-1", "blue-2"]], [None]]


def test_a_resigned_player_still_reads_the_game(ada, game):
    ada.move(game, "resign")
    assert ada.get(game)["me"] == {"seat": 0, "hand": [], "drawn_card": None, "legal_moves": []}


def test_events_come_in_pages_with_no_gaps(ada, game):
    everything = ada.events(game)
    assert [event["seq"] for event in everything] == list(range(len(everything)))

    page = ada.get(f"{game}/events?after=1&limit=2&include=game")
    assert page == {
        "events": everything[2:4],
        "seq": everything[-1]["seq"],
        "has_more": True,
        "game": ada.get(game),
    }
    assert ada.get(f"{game}/events")["events"] == everything
    assert ada.get(f"{game}/events?after=999") == {
        "events": [],
        "seq": page["seq"],
        "has_more": False,
    }


def test_the_move_history_comes_by_cursor(ada, bob, cat, game):
    ada.move(game, "play", "red-1")
    bob.move(game, "play", "red-3", uno=True)
    cat.move(game, "draw")

    first = ada.get(f"{game}/moves?limit=2")
    second = ada.get(f"{game}/moves?cursor={first['next_cursor']}")

    moves = [(m["seat"], m["type"], m.get("card")) for m in first["results"] + second["results"]]
    assert moves == [(0, "play", "red-1"), (1, "play", "red-3"), (2, "draw", None)]
    assert ada.get(first["next"]) == second and second["next"] is None


@pytest.mark.parametrize("form", ["{}", "W/{}", '"other", {}'])
def test_an_etag_holds_until_something_that_the_viewer_sees_changes(ada, bob, game, form):
    def fetch(user, etag):
        return user.call("GET", game, headers={"If-None-Match": form.format(etag)})

    etag = ada.call("GET", game).headers["ETag"]
    assert (fetch(ada, etag).status, fetch(bob, etag).status) == (304, 200)
    bob.ok("PATCH", "/me", {"username": "robert"})
    renamed = fetch(ada, etag)
    ada.move(game, "draw")
    assert (renamed.status, fetch(ada, renamed.headers["ETag"]).status) == (200, 200)


def test_a_tag_tells_a_stranger_nothing_of_a_private_game(ada, bob, cat):
    game = seat([ada, bob])
    for tag in ("*", ada.call("GET", game).headers["ETag"]):
        assert cat.call("GET", game, headers={"If-None-Match": tag}).refusal == (404, "not_found")


@pytest.mark.parametrize("visibility", ["private", "public"])
def test_a_tag_lets_in_nobody_who_could_not_read_the_game(ada, cat, nobody, visibility):
    game = ada.create(seats=2, visibility=visibility)

    def status(user):
        return user.call("GET", game, headers={"If-None-Match": "*"}).status

    assert [status(ada), status(nobody)] == [304, 401]
    assert status(cat) == {"private": 404, "public": 304}[visibility]
    Token.objects.all().delete()
    assert status(ada) == 401


def test_an_unchanged_game_takes_one_statement(ada, game, django_assert_num_queries):
    known = {"If-None-Match": ada.call("GET", game).headers["ETag"]}
    with django_assert_num_queries(1):
        assert ada.call("GET", game, headers=known).status == 304
