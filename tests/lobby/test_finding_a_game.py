import pytest

from games.audit.verify import verify
from tests.support.api import notices, seat, work


def test_an_invitation_by_name_opens_a_private_game(ada, bob):
    game = ada.create(seats=2)
    for _ in range(2):
        ada.post(f"{game}/invitations", {"username": " BOB "})

    assert notices(bob, game) == ["invited"]
    assert [f"/games/{it['id']}" for it in bob.get("/me/invitations")["results"]] == [game]
    assert (bob.get(game)["me"], bob.get(game)["invite_code"]) == (None, None)
    assert bob.call("GET", f"{game}/invitations").refusal == (403, "not_seated")
    assert bob.post(f"{game}/join")["status"] == "active"
    assert [(it["player"], it["state"]) for it in ada.listed(f"{game}/invitations")] == [
        (bob.player, "accepted")
    ]
    assert bob.get("/me/invitations")["results"] == []


def test_declining_closes_it_again_and_is_final(ada, bob, cat):
    game = ada.create(seats=2)
    ada.post(f"{game}/invitations", {"username": "bob"})
    assert cat.call("POST", f"{game}/decline").refusal == (404, "not_found")
    for _ in range(2):
        bob.post(f"{game}/decline")
    ada.post(f"{game}/invitations", {"username": "bob"})

    assert (bob.call("POST", f"{game}/join").status, notices(bob)) == (404, ["invited"])
    assert [event["type"] for event in ada.events(game)[1:]] == [
        "player_invited",
        "invitation_declined",
    ]
    ada.post(f"{game}/cancel")
    assert verify(ada.get(f"{game}/record")).status == "cancelled"


def test_an_invitation_needs_a_player_and_a_free_seat_and_ends_at_the_deal(ada, bob, cat):
    game = ada.create(seats=2)
    assert "Nobody" in ada.call("POST", f"{game}/invitations", {"username": "eve"}).body["detail"]
    ada.post(f"{game}/invitations", {"username": "cat"})
    ada.post(f"{game}/add-bot", {"bot": "easy"})
    late = ada.call("POST", f"{game}/invitations", {"username": "bob"})
    assert (late.refusal, notices(bob)) == ((409, "game_already_started"), [])
    assert cat.call("GET", game).status == 404


def test_the_host_adds_and_removes_bots_before_the_start(ada, bob):
    game = seat([ada, bob], seats=4)
    assert bob.call("POST", f"{game}/add-bot", {"bot": "easy"}).refusal == (403, "not_allowed")
    ada.post(f"{game}/add-bot", {"bot": "easy"})
    for not_a_bot in (1, 2, 9):
        refused = ada.call("POST", f"{game}/remove-bot", {"seat": not_a_bot})
        assert refused.refusal == (409, "invalid_target")
    ada.post(f"{game}/remove-bot", {"seat": 3})
    ada.post(f"{game}/add-bot", {"bot": "medium"})

    started = ada.post(f"{game}/add-bot", {"bot": "easy"})

    assert [it["bot"] for it in started["seats"]] == [None, None, "easy", "medium"]
    assert ada.call("POST", f"{game}/remove-bot", {"seat": 3}).refusal[1] == "game_already_started"
    ada.move(game, "resign")
    bob.move(game, "resign")
    assert verify(ada.get(f"{game}/record")).status == "finished"


@pytest.mark.parametrize(
    ("query", "sizes"),
    [
        ("seats=3", [3]),
        ("max_turn_seconds=600", [2, 3]),
        ("min_turn_seconds=100&max_turn_seconds=600", [3]),
    ],
)
def test_the_lobby_filters_by_size_and_pace(ada, query, sizes):
    for size, pace in ((2, 60), (3, 600), (4, 86400)):
        ada.create(seats=size, visibility="public", rules={"turn_seconds": pace})
    assert sorted(len(game["seats"]) for game in ada.get(f"/lobby?{query}")["results"]) == sizes


def test_a_rematch_is_one_game_whoever_asks(ada, bob):
    old = seat([ada, bob], bots=["medium"], rules={"hand_size": 3})
    assert bob.call("POST", f"{old}/rematch").refusal == (409, "game_not_over")
    ada.move(old, "resign")
    bob.move(old, "resign")

    offered = bob.post(f"{old}/rematch")
    assert (bob.post(f"{old}/rematch"), notices(ada)[-1]) == (offered, "invited")
    taken = ada.post(f"{old}/rematch")

    assert (taken["id"], taken["status"], taken["rules"]) == (
        offered["id"],
        "active",
        ada.get(old)["rules"],
    )
    assert [it["player"] or it["bot"] for it in taken["seats"]] == [
        bob.player,
        ada.player,
        "medium",
    ]


def test_a_game_that_never_starts_expires(ada, bob, clock):
    waiting, started = (
        ada.create(seats=2, visibility="public"),
        seat([ada, bob], rules={"expiry_seconds": 5}),
    )
    assert (ada.get(waiting)["expires_at"], ada.get(started)["expires_at"]) == (
        "2027-01-15T10:00:00Z",
        None,
    )
    clock.advance(days=14)
    work(waiting)
    assert (ada.get(waiting)["end_reason"], bob.get("/lobby")["results"]) == ("expired", [])
    assert verify(ada.get(f"{waiting}/record")).timers == 1
