import uuid
from datetime import timedelta

import pytest
from django.contrib.auth import get_user_model
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.contrib.auth.hashers import make_password
from django.core.management import CommandError, call_command
from django.utils import timezone

from players.models import Player, SignUp, Token
from tests.support.api import User, seat

CREDENTIALS = {"username": "Ada Lovelace", "password": "difference engine"}


def test_a_guest_needs_nothing(nobody):
    guest = User(nobody.transport, nobody.post("/players")["token"])
    me = guest.get("/me")
    assert me["guest"] and me["username"].startswith("guest-")


def test_each_device_gets_its_own_token_and_none_is_stored(nobody):
    first = nobody.post("/players", CREDENTIALS)
    second = nobody.post("/tokens", {**CREDENTIALS, "username": "  ada   LOVELACE "})

    assert first["player"] == second["player"] and first["token"] != second["token"]
    for signed_in in (first, second):
        assert User(nobody.transport, signed_in["token"]).get("/me")["username"] == "Ada Lovelace"
    stored = repr([list(Token.objects.values()), list(Player.objects.values())])
    assert first["token"] not in stored and CREDENTIALS["password"] not in stored


@pytest.mark.parametrize(
    "wrong", [{"password": "another one"}, {"username": "eve"}, {"username": "bob"}]
)
def test_a_wrong_name_or_password_or_a_guest_cannot_sign_in(nobody, bob, wrong):
    nobody.post("/players", CREDENTIALS)
    answer = nobody.call("POST", "/tokens", {**CREDENTIALS, **wrong})
    assert answer.refusal == (401, "not_authenticated")


@pytest.mark.parametrize("name", ["ADA", " ada\r\n", "\ufeffada", "\uff41da"])
def test_a_name_is_taken_however_it_is_typed(nobody, ada, bob, name):
    assert nobody.call("POST", "/players", {"username": name}).refusal == (409, "username_taken")
    assert bob.call("PATCH", "/me", {"username": name}).refusal == (409, "username_taken")


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer nope", "Basic abc", "Bearer é"])
def test_a_bad_token_is_a_401(nobody, header):
    answer = nobody.call("GET", "/me", headers={"Authorization": header})
    assert answer.refusal == (401, "not_authenticated")
    assert answer.headers["WWW-Authenticate"] == "Bearer"


def test_the_scheme_is_read_in_any_case(nobody, ada):
    assert nobody.ok("GET", "/me", headers={"Authorization": f"bearer  {ada.token} "})["guest"]


def test_a_guest_adds_a_name_and_a_password(nobody, ada):
    assert ada.ok("PATCH", "/me", CREDENTIALS)["guest"] is False
    assert nobody.post("/tokens", CREDENTIALS)["player"]["id"] == ada.player["id"]


def test_replacing_a_password_takes_the_present_one_and_can_be_repeated(nobody, clock):
    ada = nobody.sign_up(**CREDENTIALS)
    clock.advance(minutes=15)
    change = {"password": "analytical engine"}
    assert ada.call("PATCH", "/me", change).refusal == (403, "proof_needed")
    for _ in range(2):
        ada.ok("PATCH", "/me", {**change, "current_password": CREDENTIALS["password"]})
    assert nobody.call("POST", "/tokens", CREDENTIALS).status == 401
    assert nobody.call("POST", "/tokens", {**CREDENTIALS, **change}).status == 201


@pytest.mark.parametrize("common", ["password", "12345678", " Password1 "])
def test_a_common_password_cannot_be_chosen_but_still_signs_in(nobody, ada, common):
    code = ada.post("/me/recovery-code")["code"]
    for method, path, body in [
        ("POST", "/players", {}),
        ("PATCH", "/me", {}),
        ("POST", "/tokens", {"recovery_code": code}),
    ]:
        assert "commonest" in ada.call(method, path, {**body, "password": common}).body["detail"]
    Player.objects.update(password_hash=make_password(common))
    assert nobody.post("/tokens", {"username": "ada", "password": common})


def test_an_operator_cannot_be_given_a_weak_password(db, monkeypatch):
    def create(password):
        monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", password)
        call_command("createsuperuser", "--noinput", username="op", email="op@example.org")

    with pytest.raises(CommandError, match="too short"):
        create("1")
    create("plum tree lantern")
    changing = AdminPasswordChangeForm(
        get_user_model().objects.get(), {"password1": "1", "password2": "1"}
    )
    assert "too short" in str(changing.errors)


def test_a_repeated_sign_up_gives_the_same_player_a_fresh_token_for_an_hour(nobody):
    key = str(uuid.uuid4())
    first, again = (nobody.post("/players", CREDENTIALS, key=key) for _ in range(2))
    assert first["player"] == again["player"] and first["token"] != again["token"]
    assert nobody.call("POST", "/players", {}, key=key).refusal == (422, "idempotency_key_reused")

    SignUp.objects.update(created_at=timezone.now() - timedelta(minutes=61))
    assert nobody.call("POST", "/players", CREDENTIALS, key=key).refusal == (409, "username_taken")


@pytest.mark.parametrize("key", ["1", "0" * 40])
def test_a_guessable_key_gives_nobody_anothers_account(nobody, key):
    first, second = (nobody.post("/players", key=key)["player"] for _ in range(2))
    assert first != second


def test_deleting_an_account_resigns_and_leaves_its_games(ada, bob, cat):
    running, hosted = seat([ada, bob, cat]), seat([ada, bob], seats=3)
    joined = seat([bob, ada], seats=3)
    history = bob.events(running)

    assert ada.call("DELETE", "/me").status == 204

    assert ada.call("GET", "/me").status == 401
    gone = bob.get(running)["seats"][0]
    assert (gone["player"], gone["state"], bob.get(running)["status"]) == (
        None,
        "resigned",
        "active",
    )
    assert bob.events(running)[: len(history)] == history
    assert bob.get(hosted)["status"] == "cancelled"
    assert bob.get(joined)["seats"][1]["state"] == "open"


def test_nobody_can_hold_up_a_deletion_by_the_name_that_they_take(ada, bob):
    bob.ok("PATCH", "/me", {"username": ada.player["id"]})
    ada.ok("DELETE", "/me")


def signed_in(nobody, device_name):
    answer = nobody.post("/tokens", {**CREDENTIALS, "device_name": device_name})
    return User(nobody.transport, answer["token"])


def test_a_guest_keeps_their_games_on_another_device(nobody, ada, bob):
    game = seat([ada, bob])
    ada.ok("PATCH", "/me", CREDENTIALS)
    assert signed_in(nobody, "tablet").get(game) == ada.get(game)


def test_devices_are_listed_and_revoked(nobody, bob):
    key, body = str(uuid.uuid4()), {**CREDENTIALS, "device_name": "phone"}
    phone = User(nobody.transport, nobody.post("/players", body, key=key)["token"])
    tablet = signed_in(nobody, "tablet")
    devices = tablet.get("/me/devices")["results"]
    assert [(it["name"], it["current"]) for it in devices] == [("phone", False), ("tablet", True)]

    path = f"/me/devices/{devices[0]['id']}"
    assert bob.call("DELETE", path).refusal == (404, "not_found")
    tablet.ok("DELETE", path)

    assert phone.call("GET", "/me").status == 401
    assert nobody.call("POST", "/players", body, key=key).refusal == (409, "username_taken")


def test_replacing_a_password_signs_the_other_devices_out(nobody):
    phone, tablet = nobody.sign_up(**CREDENTIALS), signed_in(nobody, "tablet")
    phone.ok(
        "PATCH", "/me", {"password": "a new one!", "current_password": CREDENTIALS["password"]}
    )
    assert (phone.call("GET", "/me").status, tablet.call("GET", "/me").status) == (200, 401)


def test_the_export_has_my_data_and_deletion_leaves_none(ada, bob):
    game = seat([ada, bob])
    ada.post("/me/vacation", {"days": 2}, key="k")
    bob.post(f"{bob.create(seats=2)}/invitations", {"username": "ada"})

    export = ada.get("/me/export")
    assert (export["account"], export["games"]) == (ada.get("/me"), [ada.get(game)])
    assert all(export[part] for part in ("devices", "vacations", "invited_to", "inbox"))

    ada.ok("DELETE", "/me")
    for relation in Player._meta.get_fields(include_hidden=True):
        if relation.is_relation:
            assert not relation.related_model.objects.filter(**{relation.field.name: ada.id})
