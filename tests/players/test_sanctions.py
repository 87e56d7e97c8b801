from datetime import timedelta
from uuid import uuid4

import pytest

from players import names, sanctions
from players.errors import UsernameTaken
from players.models import Player
from tests.support.api import User
from tests.support.clock import START
from unoserver.pruning import prune
from unoserver.refusals import Invalid

CREDENTIALS = {"username": "eve", "password": "long enough"}


def stored(user):
    return Player.objects.get(pk=user.player["id"])


def test_a_ban_is_explained_after_every_way_in_until_it_ends(nobody, clock, provider):
    key = str(uuid4())
    eve = User(nobody.transport, **nobody.post("/players", CREDENTIALS, key=key))
    code = eve.post("/me/recovery-code")["code"]
    eve.post("/me/identities", provider.body())

    sanctions.ban(stored(eve), START + timedelta(days=2), " Spam. ")

    ways = [CREDENTIALS, provider.body(), {"recovery_code": code}]
    signed_in = [nobody.post("/players", CREDENTIALS, key=key)]
    signed_in += [nobody.post("/tokens", it) for it in ways]
    devices = [eve, *(User(nobody.transport, **it) for it in signed_in)]
    for answer in (it.call("GET", "/me") for it in devices):
        assert answer.refusal == (403, "banned")
        assert (answer.body["until"], answer.body["reason"]) == ("2027-01-03T10:00:00Z", "Spam.")
        assert answer.body["detail"] == "This account is banned until 2027-01-03 10:00 UTC: Spam."
    assert eve.get("/me/export")["ban_reason"] == "Spam."
    clock.advance(days=2)
    assert all(it.get("/me") for it in devices)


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


def signs_in(nobody, name):
    return nobody.call("POST", "/tokens", {**CREDENTIALS, "username": name}).status == 201


def rename(user, name):
    return user.call("PATCH", "/me", {"username": name, "current_password": "long enough"}).status


def test_a_former_name_stays_its_owners_for_30_days(nobody, clock, bob):
    eve = nobody.sign_up(**CREDENTIALS)
    assert [rename(eve, it) for it in ("Mallory", "eve", "Trudy")] == [200] * 3
    clock.advance(days=29)
    assert [rename(bob, it) for it in ("EVE", "\u0435ve", "mallory")] == [409] * 3
    assert signs_in(nobody, " Eve ") and bob.call("GET", "/players?username=eve").status == 404
    clock.advance(days=1, seconds=1)
    assert not signs_in(nobody, "eve") and rename(bob, "eve") == 200
    prune()
    assert eve.get("/me/export")["former_names"] == []


def test_an_account_holds_only_so_many_names(ada, monkeypatch):
    monkeypatch.setattr(names, "MOST_HELD", 2)
    statuses = [rename(ada, it) for it in ("one", "two", "three", "TWO", "ada")]
    assert statuses == [200, 200, 409, 200, 200]


def test_a_name_that_was_taken_away_signs_in_but_is_not_had_again(nobody, clock, bob):
    eve = nobody.sign_up(**CREDENTIALS)
    sanctions.rename(stored(eve))
    assert rename(bob, "eve") == 409
    for _ in range(2):
        assert signs_in(nobody, "eve")
        assert [rename(eve, it) for it in ("Eve", "\u0435ve")] == [400, 400]
        clock.advance(days=100)
        prune()
    # A moderator can give it back.
    sanctions.rename(stored(eve), "eve")
    assert [rename(eve, it) for it in ("Trudy", "eve")] == [200, 200]


def test_signing_out_everywhere_leaves_no_token_and_no_repeat(nobody, bob):
    key = str(uuid4())
    eve = User(nobody.transport, **nobody.post("/players", CREDENTIALS, key=key))
    bot = User(nobody.transport, eve.post("/me/devices", {"scope": "play"})["token"])
    sanctions.sign_out_everywhere(stored(eve))
    assert [it.call("GET", "/me").status for it in (eve, bot, bob)] == [401, 401, 200]
    assert nobody.call("POST", "/players", CREDENTIALS, key=key).status == 409
