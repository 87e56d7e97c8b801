import json
from random import Random

import pytest

from games.audit.hashing import digest
from games.audit.receipts import Receipt, read_key
from games.audit.verify import verify
from tests.support.api import seat
from tests.support.stored_games import play_at_random, random_stored_game

ONE, TWO = "11" * 32, "22" * 32


def entropy(user, game, value):
    return {"entropy": value, "commitment": user.get(game)["commitment"]}


def keys(user):
    return [read_key(key, "key") for key in user.get("/keys")["keys"]]


def resign_all(users, game):
    for user in users:
        if user.get(game)["status"] == "active":
            user.move(game, "resign")


def test_each_player_adds_entropy_once_before_the_deal(ada, bob, cat):
    game = ada.create(seats=3, visibility="public")
    first = ada.post(f"{game}/entropy", entropy(ada, game, "AB" * 32))
    assert ada.post(f"{game}/entropy", entropy(ada, game, "ab" * 32)) == first
    again = ada.call("POST", f"{game}/entropy", entropy(ada, game, TWO))
    assert again.refusal == (409, "entropy_already_added")
    assert bob.call("POST", f"{game}/entropy", entropy(bob, game, TWO)).refusal == (
        403,
        "not_seated",
    )

    bob.post(f"{game}/join")
    dealt = cat.post(f"{game}/join", entropy(cat, game, TWO))

    assert [it["entropy"] for it in dealt["seats"]] == ["ab" * 32, None, TWO]
    late = bob.call("POST", f"{game}/entropy", entropy(bob, game, ONE))
    assert late.refusal == (409, "game_already_started")
    resign_all([ada, bob], game)
    assert verify(ada.get(f"{game}/record")).entropy_from == [0, 2]


def test_joining_again_can_bring_the_entropy(ada, bob):
    game = seat([ada, bob], seats=3)
    assert bob.post(f"{game}/join", entropy(bob, game, ONE))["seats"][1]["entropy"] == ONE
    assert bob.post(f"{game}/join", entropy(bob, game, TWO))["seats"][1]["entropy"] == ONE


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"commitment": None}, "commitment"),
        ({"commitment": ONE}, "commitment"),
        ({"entropy": "11"}, "entropy"),
    ],
)
def test_entropy_must_come_with_the_commitment(ada, bob, change, field):
    game = ada.create(seats=2, visibility="public")
    for user, path in ((ada, "entropy"), (bob, "join")):
        answer = user.call("POST", f"{game}/{path}", {**entropy(user, game, ONE), **change})
        assert (answer.status, list(answer.body["errors"])) == (400, [field])
    assert ada.get(game)["seq"] == 0


def test_a_player_can_check_the_chain_during_play(ada, bob, clock):
    game = seat([ada, bob])
    play_at_random([ada, bob], game, clock, Random(1), 20)
    page = ada.get(f"{game}/events?include=proof,%20Game&limit=1000")

    previous, opened = None, 0
    for event in page["events"]:
        proof, seq, cards = event.pop("proof"), event.pop("seq"), event.pop("cards", None)
        assert (cards is None) == (proof["salt"] is None)
        if cards is not None:
            assert digest("seal", [proof["salt"], {"cards": cards}]).hex() == proof["seals"]["0"]
            opened += 1
        covered = {"game": page["game"]["id"], "seq": seq, "previous": previous, "public": event}
        previous = digest(
            "event", {**covered, "seals": proof["seals"], "move": proof["move"]}
        ).hex()

    receipt = Receipt(**page["game"]["receipt"])
    assert opened and receipt.head == previous and receipt.is_signed_by(keys(ada)[0])


@pytest.mark.thorough
def test_a_replay_is_what_the_viewer_saw_at_the_time(nobody, ada, bob, cat, clock):
    viewers, seen = [ada, cat, nobody.sign_up("eve")], {}
    game = ada.create(seats=4, visibility="public", rules={"turn_seconds": 60})

    def look():
        views = [viewer.get(game) for viewer in viewers]
        seen.update(dict.fromkeys(range(len(seen), views[0]["seq"] + 1), views))

    look()
    for user, step in ((bob, "join"), (cat, "join"), (bob, "leave"), (ada, "start")):
        user.post(f"{game}/{step}")
        look()
    for number in range(12):
        play_at_random([ada, cat], game, clock, Random(number), 1)
        look()
    # Who sat in a seat that was then left is not kept.
    for views in (seen[1], seen[2]):
        for view in views:
            view["seats"][1]["player"] = None

    for seq, views in seen.items():
        assert [viewer.get(f"{game}/replay?seq={seq}") for viewer in viewers] == views
    assert ada.get(f"{game}/replay") == ada.get(game)
    assert ada.call("GET", f"{game}/replay?seq={len(seen)}").refusal == (400, "invalid_request")


def test_hidden_cards_wait_until_the_game_is_over(ada, bob, cat):
    game = seat([ada, bob], ["red-1 red-2 red-3", "blue-1"], draw="green-5")
    dealt = ada.get(game)["seq"]
    paths = [f"{game}/record", f"{game}/transcript", f"{game}/replay?seq={dealt}&include=hands"]
    assert {ada.call("GET", path).refusal for path in paths} == {(409, "game_not_over")}
    ada.move(game, "draw")
    ada.move(game, "resign")

    record, transcript, replay = (bob.get(path) for path in paths)

    assert verify(record, keys(bob)).unverified_names == ["ada", "bob"]
    assert "ada draws green-5." in transcript and "Game over: bob wins." in transcript
    assert replay["hands"] == [["red-1", "red-2", "red-3"], ["blue-1"]]
    assert {cat.call("GET", path).status for path in paths} == {404}


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(3))
def test_a_stored_games_record_verifies_after_an_account_is_deleted(ada, bob, clock, seed):
    game = random_stored_game([ada, bob], clock, seed, moves=30)
    receipt = Receipt(**bob.get(game)["receipt"])
    ada.ok("DELETE", "/me")
    resign_all([bob], game)
    verified = verify(bob.get(f"{game}/record"), keys(bob), [receipt])
    assert (verified.receipts, verified.unverified_names[:2]) == (1, [None, "bob"])


def test_old_keys_stay_published_after_a_rotation(nobody, ada, bob, settings):
    ended, running = seat([ada, bob]), seat([ada, bob], ["red-1 red-2 red-3", "blue-1"])
    ada.move(ended, "resign")
    first = ada.post(f"{running}/moves", {"type": "draw"}, key="k")
    (old,) = keys(nobody)

    settings.UNO_SIGNING_KEY = bytes([2] * 32)
    ada.move(running, "resign")

    new, still_there = keys(nobody)
    assert still_there == old != new
    assert ada.post(f"{running}/moves", {"type": "draw"}, key="k") == first
    assert verify(ada.get(f"{ended}/record"), [old, new]).key_id == old.key_id
    verified = verify(
        ada.get(f"{running}/record"), [old, new], [Receipt(**first["game"]["receipt"])]
    )
    assert (verified.key_id, verified.receipts, verified.receipts_by_unknown_keys) == (
        new.key_id,
        1,
        0,
    )


def test_my_finished_games_by_date(ada, bob, cat, clock):
    games = []
    for _ in range(3):
        games.append(seat([ada, bob]))
        ada.move(games[-1], "resign")
        clock.advance(days=1)
    seat([ada, bob])
    bob.move(seat([bob, cat]), "resign")

    def exported(query):
        return [json.loads(line) for line in ada.get(f"/me/records{query}").splitlines()]

    records = [ada.get(f"{game}/record") for game in games]
    assert exported("") == records
    assert exported("?since=2027-01-02") == records[1:]
    assert exported("?since=2027-01-02&until=2027-01-02") == records[1:2]
    assert exported("?until=2026-12-31") == []
    for query in ("since=01/02/2027", "since=2027-01-02&until=2027-01-01"):
        assert ada.call("GET", f"/me/records?{query}").refusal == (400, "invalid_request")
