"""Whoever must act is told, and nobody is asked for, or offered, what cannot be had."""

import pytest

from games.moderation import measures
from players.models import Player
from tests.support.api import notices, seat, work

HANDS = ["red-1 red-2", "red-4 blue-2 blue-3"]


def unread(user):
    return [it["type"] for it in user.listed("/me/inbox?unread=true")]


def ban(user):
    measures.ban("admin", Player.objects.get(pk=user.id), "Spam.", 1)


def test_the_host_is_asked_to_deal_for_as_long_as_the_table_is_full(ada, bob, cat):
    game = seat([ada, bob], start="by_host")
    assert unread(ada) == ["table_full"]
    bob.post(f"{game}/leave")
    assert unread(ada) == ["player_left"]
    code = {"invite_code": ada.get(game)["invite_code"]}
    for action in ("join", "leave", "join"):
        cat.post(f"{game}/{action}", code if action == "join" else {})
    assert unread(ada) == ["table_full"]
    ada.post(f"{game}/start")
    assert unread(ada) in ([], ["your_turn"])


def test_a_table_in_the_lobby_troubles_its_host_with_nobody_who_leaves(ada, bob):
    bob.post(f"{seat([ada, bob], seats=3, visibility='public')}/leave")
    assert notices(ada) == []


@pytest.mark.parametrize("how", ["declines", "deletes the account", "is banned"])
def test_the_host_and_the_sender_hear_when_an_invitee_will_not_come(nobody, ada, bob, cat, how):
    dan = nobody.sign_up()
    game = seat([ada, bob, dan], seats=4)
    bob.invite(cat, game)
    if how == "is banned":
        ban(cat)
        assert ada.invite(cat).refusal == (403, "not_allowed")
    else:
        cat.post(f"{game}/decline") if how == "declines" else cat.ok("DELETE", "/me")
    assert [unread(it) for it in (ada, bob, dan)] == [["invitation_declined"]] * 2 + [[]]
    ada.post(f"{game}/cancel")
    assert unread(bob) == ["game_over"]


def test_no_game_starts_with_someone_who_is_banned(ada, bob):
    game = seat([ada, bob], seats=3)
    ban(bob)
    assert (ada.get(game)["seats"][1]["state"], unread(ada)) == ("open", ["player_left"])


@pytest.mark.parametrize(
    ("action", "reason"),
    [("join", None), ("decline", "declined"), ("cancel", "cancelled"), ("add-bot", "started")],
)
def test_an_invitation_asks_until_it_is_answered_or_void(ada, bob, action, reason):
    game = ada.create(seats=2)
    ada.invite(bob, game)
    assert unread(bob) == ["invited"]
    (bob if action in ("join", "decline") else ada).post(
        f"{game}/{action}", {"bot": "easy"} if action == "add-bot" else {}
    )
    assert "invited" not in unread(bob) and bob.listed("/me/invitations") == []
    assert bob.call("GET", game).body.get("reason") == reason


def test_a_full_table_is_not_offered_until_it_has_a_seat_again(ada, bob):
    game = ada.create(seats=2, start="by_host")
    ada.invite(bob, game)
    ada.post(f"{game}/add-bot", {"bot": "easy"})
    assert (unread(bob), bob.listed("/me/invitations")) == ([], [])
    ada.post(f"{game}/remove-bot", {"seat": 1})
    assert len(bob.get("/me/overview")["invitations"]) == 1


def test_someone_who_accepted_and_left_can_be_invited_again(ada, bob):
    game = ada.create(seats=3)
    for _ in range(2):
        ada.invite(bob, game)
        assert unread(bob) == ["invited"]
        bob.post(f"{game}/join")
        bob.post(f"{game}/leave")


def test_a_turn_a_reminder_and_a_catch_ask_only_while_they_last(ada, bob, clock):
    game = seat([ada, bob], HANDS, preset="slow")
    clock.advance(hours=20)
    work(game)
    assert unread(ada) == ["deadline_near", "your_turn", "game_started"]
    ada.post("/me/vacation", {"days": 1})
    assert unread(ada) == ["your_turn", "game_started"]
    ada.move(game, "play", "red-1")
    assert (unread(ada), unread(bob)) == (["game_started"], ["your_turn", "uno_catchable"])
    ada.move(game, "call_uno")
    assert (bob.get("/me/overview")["unread"], unread(bob)) == (1, ["your_turn"])
