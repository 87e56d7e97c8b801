from collections import Counter

import pytest

from games.audit.verify import verify
from games.lobby import invitation_limits
from tests.support.api import id_of, notices, seat


def test_one_sender_leaves_three_and_an_answer_makes_room(ada, bob):
    answers = [ada.invite(bob) for _ in range(4)]
    assert [it.status for it in answers] == [200, 200, 200, 409]
    assert (answers[-1].body["code"], len(notices(bob))) == ("limit_reached", 3)
    bob.post(f"/games/{answers[0].body['id']}/decline")
    assert ada.invite(bob).status == 200


@pytest.mark.thorough
def test_new_accounts_share_one_limit_that_spares_friends_and_opponents(nobody, ada, bob, cat):
    ada.befriend(bob)
    cat.move(seat([ada, cat]), "resign")
    guests = [nobody.sign_up().invite(ada).status for _ in range(6)]
    members = [nobody.sign_up(f"m{n}", "long enough").invite(ada).status for n in range(6)]
    assert guests == members == [200] * 5 + [409]
    assert (bob.invite(ada).status, cat.invite(ada).status) == (200, 200)


@pytest.mark.thorough
@pytest.mark.parametrize("way", ["cancel", "withdraw", "delete the account"])
def test_inviting_again_and_again_fills_no_inbox_and_stops_ringing(
    nobody, ada, monkeypatch, clock, way
):
    def pester():
        pest = nobody.sign_up()
        game = pest.create(seats=2)
        before = ada.get("/me/inbox")["results"]
        assert pest.invite(ada, game).status == 200
        rang = ada.get("/me/inbox")["results"] != before
        assert (len(ada.listed("/me/invitations")), len(notices(ada)) <= 1) == (1, True)
        path = {"cancel": f"{game}/cancel", "withdraw": f"{game}/invitations/{ada.id}"}
        pest.ok("POST" if way == "cancel" else "DELETE", path.get(way, "/me"))
        return rang

    monkeypatch.setattr(invitation_limits.NOTICES, "most", 2)
    assert [pester() for _ in range(3)] == [True, True, False]
    clock.advance(hours=1)
    assert pester()


def test_a_player_chooses_who_may_invite_them(ada, bob, cat):
    def answers(choice):
        assert ada.ok("PATCH", "/me", {"invitations": choice})["invitations"] == choice.lower()
        return bob.invite(ada).status, cat.invite(ada).status

    ada.befriend(bob)
    cat.befriend(ada)
    assert ada.get("/me")["invitations"] == "anyone"
    wanted = {"Friends": (200, 403), "nobody": (403, 403), "anyone": (200, 200)}
    assert {choice: answers(choice) for choice in wanted} == wanted
    assert ada.call("PATCH", "/me", {"invitations": "all"}).status == 400


def test_a_rematch_respects_that_choice_but_can_still_be_joined(ada, bob):
    old = seat([ada, bob])
    ada.move(old, "resign")
    ada.ok("PATCH", "/me", {"invitations": "nobody"})
    new = bob.post(f"{old}/rematch")["id"]
    assert "invited" not in notices(ada) and bob.listed(f"/games/{new}/invitations") == []
    assert ada.post(f"{old}/rematch")["id"] == new


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "username"),
        ({"player": "bob"}, "player"),
        ({"player": "00000000-0000-4000-8000-000000000000"}, "player"),
        ({"player": "00000000-0000-4000-8000-000000000000", "username": "bob"}, "player"),
    ],
)
def test_an_invitation_names_one_player(ada, bob, body, field):
    refused = ada.call("POST", f"{ada.create(seats=2)}/invitations", body)
    assert (refused.status, list(refused.body["errors"])) == (400, [field])


def test_the_host_or_the_sender_withdraws_an_invitation(nobody, ada, bob, cat):
    dan, game = nobody.sign_up("dan"), seat([ada, bob], seats=4)
    ada.invite(cat, game)
    bob.invite(dan, game)
    assert bob.call("DELETE", f"{game}/invitations/{cat.id}").refusal == (403, "not_allowed")
    for sender, invitee in ((ada, cat), (ada, cat), (bob, dan)):
        sender.ok("DELETE", f"{game}/invitations/{invitee.id}")

    assert (notices(cat), cat.call("POST", f"{game}/join").status) == ([], 404)
    assert ada.listed(f"{game}/invitations") == []
    assert [it["type"] for it in ada.events(game)].count("invitation_withdrawn") == 2
    assert ada.call("DELETE", f"{game}/invitations/{bob.id}").status == 404
    ada.invite(cat, game)
    cat.post(f"{game}/join")
    assert ada.call("DELETE", f"{game}/invitations/{cat.id}").refusal == (409, "invalid_target")
    ada.post(f"{game}/cancel")
    assert verify(ada.get(f"{game}/record")).status == "cancelled"


def test_a_removed_player_stays_out_until_the_host_invites_them(ada, bob, cat):
    game = seat([ada, bob, cat], seats=5, bots=["easy"], visibility="public")
    view = bob.get(game)
    bob.post(f"{game}/entropy", {"entropy": "11" * 32, "commitment": view["commitment"]})
    for nobody_else in (0, 3, 4, 9):
        refused = ada.call("POST", f"{game}/remove-player", {"seat": nobody_else})
        assert refused.refusal == (409, "invalid_target")

    freed = ada.post(f"{game}/remove-player", {"seat": 1})["seats"][1]

    assert (freed["player"], freed["state"], freed["entropy"]) == (None, "open", None)
    assert (notices(bob), bob.listed("/lobby"), bob.listed("/games")) == (["removed"], [], [])
    again = bob.call("POST", f"{game}/join", {"invite_code": view["invite_code"]})
    assert again.refusal == cat.invite(bob, game).refusal == (403, "not_allowed")
    ada.invite(bob, game)
    bob.post(f"{game}/join")
    ada.post(f"{game}/start")
    assert ada.call("POST", f"{game}/remove-player", {"seat": 1}).status == 409
    for user in (ada, bob, cat):
        user.move(game, "resign")
    assert verify(ada.get(f"{game}/record")).entropy_from == []
    assert "left free by order of the host" in ada.get(f"{game}/transcript")


def test_one_host_has_three_places_on_the_lobbys_first_page(ada, bob, cat, clock):
    def table(host, seats=2):
        clock.advance(seconds=1)
        return str(id_of(host.create(seats=seats, visibility="public")))

    def hosts(query=""):
        games = cat.get(f"/lobby{query}")["results"]
        return Counter(it["seats"][0]["player"]["username"] for it in games)

    made = [table(ada), *(table(bob) for _ in range(3)), *(table(bob, 3) for _ in range(5))]
    assert hosts() == hosts("?limit=4") == {"ada": 1, "bob": 3}
    assert hosts("?seats=3") == {"bob": 3}

    # One of his first three fills up between the pages, and he makes another.
    first = cat.get("/lobby")
    ada.post(f"/games/{made[1]}/join")
    table(bob)
    listed = first["results"] + cat.listed(first["next"])
    assert sorted(it["id"] for it in listed) == sorted(made)
