from datetime import timedelta
from uuid import uuid4

import pytest

from players import sanctions
from players.errors import UsernameTaken
from players.models import Player
from tests.support.api import User
from tests.support.clock import START
from unoserver.refusals import Invalid

CREDENTIALS = {"username": "eve", "password": "long enough"}


def stored(user):
    return Player.objects.get(pk=user.player["id"])


def test_a_ban_is_explained_at_every_way_in_until_it_ends(nobody, clock, provider):
    key = str(uuid4())
    nobody.post("/players", CREDENTIALS, key=key)
    eve = User(nobody.transport, **nobody.post("/tokens", CREDENTIALS))
    proof = {"current_password": CREDENTIALS["password"]}
    code = eve.post("/me/recovery-code", proof)["code"]
    eve.post("/me/identities", provider.body() | proof)
    ways = [
        lambda: eve.call("GET", "/me"),
        lambda: nobody.call("POST", "/players", CREDENTIALS, key=key),
        lambda: nobody.call("POST", "/tokens", CREDENTIALS),
        lambda: nobody.call("POST", "/tokens", provider.body()),
        lambda: nobody.call("POST", "/tokens", {"recovery_code": code, "password": "another one"}),
    ]

    sanctions.ban(stored(eve), START + timedelta(days=2), " Spam. ")

    for answer in (way() for way in ways):
        assert answer.refusal == (403, "banned")
        assert (answer.body["until"], answer.body["reason"]) == ("2027-01-03T10:00:00Z", "Spam.")
        assert answer.body["detail"] == "This account is banned until 2027-01-03 10:00 UTC: Spam."
    # Only the player is told.
    assert nobody.call("POST", "/tokens", {**CREDENTIALS, "password": "wrong"}).status == 401
    clock.advance(days=2)
    assert eve.get("/me/export")["ban_reason"] == "Spam."
    assert [way().status for way in ways] == [200, 201, 201, 201, 201]


def test_a_ban_has_a_reason_and_can_be_lifted(ada, clock):
    with pytest.raises(Invalid):
        sanctions.ban(stored(ada), START + timedelta(days=2), " ")
    sanctions.ban(stored(ada), START + timedelta(days=2), "Spam.")
    assert sanctions.is_banned(stored(ada))
    sanctions.lift_ban(stored(ada))
    assert not sanctions.is_banned(stored(ada)) and ada.get("/me")


def test_a_rename_follows_the_rules_for_names(ada, bob):
    with pytest.raises(UsernameTaken):
        sanctions.rename(stored(ada), "b\u043eb")
    sanctions.rename(stored(ada), " Ada  L ")
    assert ada.get("/me")["username"] == "Ada L"
    sanctions.rename(stored(ada))
    assert ada.get("/me")["username"].startswith("guest-")


def test_signing_out_everywhere_leaves_no_token_and_no_repeat(nobody, bob):
    key = str(uuid4())
    eve = User(nobody.transport, **nobody.post("/players", CREDENTIALS, key=key))
    bot = User(nobody.transport, eve.post("/me/devices", {"scope": "play"})["token"])
    sanctions.sign_out_everywhere(stored(eve))
    assert [it.call("GET", "/me").status for it in (eve, bot, bob)] == [401, 401, 200]
    assert nobody.call("POST", "/players", CREDENTIALS, key=key).status == 409
