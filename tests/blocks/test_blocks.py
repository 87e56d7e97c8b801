import pytest

from games.audit.verify import verify
from tests.support.api import id_of, notices, seat


@pytest.fixture(params=["the host blocks", "the host is blocked"])
def apart(request, ada, bob):
    """Call it to put a block between ada and bob."""
    return lambda: ada.block(bob) if request.param == "the host blocks" else bob.block(ada)


def invited(host, game):
    return [(it["player"]["username"], it["state"]) for it in host.listed(f"{game}/invitations")]


def knows_of(user, game):
    paths = ("/me/invitations", "/me/inbox", "/me/changes", "/me/export", "/lobby")
    paths += ("/me/overview", "/public-games", "/public-games?status=active")
    return [it for it in paths if str(id_of(game)) in str(user.get(it))]


@pytest.mark.thorough
def test_a_table_is_hidden_by_every_way_in_until_the_block_is_lifted(ada, bob, cat, apart):
    game = seat([cat, ada], seats=4, visibility="public")
    code, tag = ada.get(game)["invite_code"], bob.call("GET", game).headers["ETag"]
    apart()

    assert bob.call("GET", game, headers={"If-None-Match": tag}).status == 404
    assert bob.call("GET", f"/invites/{code}").body == bob.call("GET", "/invites/X").body
    assert bob.call("POST", f"{game}/join", {"invite_code": code}).refusal == (404, "not_found")
    assert knows_of(bob, game) == []

    for one, other in ((ada, bob), (bob, ada), (bob, ada)):
        one.ok("DELETE", f"/me/blocks/{other.id}")
    assert knows_of(bob, game) == ["/lobby", "/public-games"]
    assert bob.post(f"{game}/join")["me"]["seat"] == 2


def test_an_invitation_looks_pending_and_never_arrives(ada, bob, cat):
    bob.block(ada)
    game, usual = ada.create(seats=2), ada.create(seats=2)
    answers = ada.invite(bob, game), ada.invite(cat, usual)

    assert [(it.status, it.body["seq"]) for it in answers] == [(200, 1)] * 2
    assert invited(ada, game) == [("bob", "pending")]
    assert {it["state"] for it in ada.get("/me/export")["invitations_sent"]} == {"pending"}
    assert knows_of(bob, game) == []

    bob.ok("DELETE", f"/me/blocks/{ada.id}")
    assert knows_of(bob, game) == []
    ada.invite(bob, game)
    assert notices(bob) == ["invited"]


def test_a_blocked_sender_meets_the_same_limit_as_anyone(ada, bob, cat):
    bob.block(ada)
    blocked, usual = ([ada.invite(it).status for _ in range(4)] for it in (bob, cat))
    assert blocked == usual == [200, 200, 200, 409]


@pytest.mark.thorough
def test_an_invitation_that_had_arrived_goes(ada, bob, apart):
    game = ada.create(seats=2)
    ada.invite(bob, game)
    assert len(knows_of(bob, game)) == 5
    apart()
    assert (knows_of(bob, game), invited(ada, game)) == ([], [("bob", "pending")])


def test_an_invitation_goes_when_the_other_sits_down(ada, bob, cat, apart):
    apart()
    game = cat.create(seats=3, visibility="public")
    cat.invite(bob, game)
    ada.post(f"{game}/join")
    assert (bob.listed("/me/invitations"), bob.get("/me/changes")["games"]) == ([], [])
    assert bob.call("POST", f"{game}/join").status == 404


def test_a_game_that_both_sit_in_goes_on_and_keeps_its_record(ada, bob, cat, apart):
    game = seat([ada, bob], seats=3, visibility="public")
    apart()
    assert len(bob.listed("/lobby")) == 1
    assert bob.post(f"{game}/join")["me"]["seat"] == 1
    cat.post(f"{game}/join")
    ada.move(game, "resign")
    cat.move(game, "resign")
    assert [verify(it.get(f"{game}/record")).winners for it in (ada, bob)] == [[1], [1]]


def test_whoever_is_blocked_seems_to_have_asked_first_for_a_rematch(ada, bob):
    old = seat([ada, bob], bots=["easy"])
    ada.move(old, "resign")
    bob.move(old, "resign")
    ada.block(bob)
    hers = f"/games/{ada.post(f'{old}/rematch')['id']}"
    assert bob.get(f"{old}/rematch") == {"state": "possible", "game": None}
    his = f"/games/{bob.post(f'{old}/rematch')['id']}"

    assert (len(ada.get(hers)["seats"]), invited(bob, his)) == (2, [("ada", "pending")])
    assert knows_of(bob, hers) == knows_of(ada, his) == []
    assert [f"/games/{it.post(f'{old}/rematch')['id']}" for it in (ada, bob)] == [hers, his]


def test_only_the_one_who_blocked_can_see_it(ada, bob):
    ada.move(seat([ada, bob]), "resign")
    ada.befriend(bob)
    bob.befriend(ada)
    paths = ("/me/blocks", "/me/friends", "/me/opponents", "/me/export", f"/players/{ada.id}")
    before = [bob.get(it) for it in paths]
    for _ in range(2):
        ada.block(bob)

    assert [bob.get(it) for it in paths] == before
    assert [it["player"] for it in ada.listed("/me/blocks")] == [bob.player]
    assert ada.listed("/me/friends") == ada.listed("/me/opponents") == []
    assert ada.get(f"/players/{bob.id}")["relation"]["blocked"] is True
    assert ada.call("PUT", f"/me/friends/{bob.id}").refusal == (403, "not_allowed")
    assert ada.listed("/me/friends") == []
