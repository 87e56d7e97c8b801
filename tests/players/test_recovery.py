"""Recovery codes."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.apps import apps
from django.contrib.auth import hashers
from django.db import connection

from players.models import Code, CodeMail, Identity
from tests.support.api import InProcess, User
from tests.support.mail import code_in

PASSWORD = "long enough"
PROOF = {"current_password": PASSWORD}
REFUSED = (401, "not_authenticated")


@pytest.fixture
def eve(nobody):
    return nobody.sign_up("eve", PASSWORD)


def recover(nobody, code, key=None, **more):
    return nobody.call("POST", "/tokens", {"recovery_code": code, **more}, key=key)


def everything_stored():
    rows = [row for model in apps.get_models() for row in model.objects.values_list()]
    return repr([bytes(it) if isinstance(it, memoryview) else it for row in rows for it in row])


@pytest.mark.parametrize(
    "typed",
    [
        str,
        lambda code: f"\ufeff {code.lower().replace('-', ' ')}\r\n",
        lambda code: code.translate(str.maketrans("01-", "Ol\u2013")),
    ],
)
def test_a_code_brings_a_guest_back_once(nobody, ada, typed):
    assert ada.get("/me/recovery-code") == {"created_at": None}
    replaced, code = (ada.post("/me/recovery-code")["code"] for _ in range(2))
    assert ada.get("/me/recovery-code")["created_at"]

    assert recover(nobody, replaced).refusal == REFUSED
    back = User(nobody.transport, **recover(nobody, typed(code)).body)
    assert back.get("/me") == ada.get("/me")
    assert recover(nobody, code).refusal == REFUSED


def test_a_phone_that_was_taken_cannot_repeat_its_sign_up_after_a_recovery(nobody):
    key = str(uuid4())
    phone = User(nobody.transport, **nobody.post("/players", key=key))
    back = recover(nobody, phone.post("/me/recovery-code")["code"]).body
    assert back["player"] == phone.player != nobody.post("/players", key=key)["player"]


def test_a_new_password_signs_every_other_device_out(nobody, eve):
    bot = User(nobody.transport, eve.post("/me/devices", {"scope": "play"})["token"])
    code = eve.post("/me/recovery-code", PROOF)["code"]
    assert "password" in recover(nobody, code, password="short").body["errors"]
    back = User(nobody.transport, **recover(nobody, code, password="another one").body)
    assert [it.call("GET", "/me").status for it in (eve, bot, back)] == [401, 401, 200]
    assert nobody.post("/tokens", {"username": "eve", "password": "another one"})


def test_a_lost_answer_locks_nobody_out_and_no_secret_is_stored(nobody, eve, mail_to):
    keys = [str(uuid4()) for _ in range(3)]
    made = [eve.post("/me/recovery-code", PROOF, key=keys[0])["code"] for _ in range(2)]
    lent = [eve.post("/me/devices", {"scope": "read"}, key=keys[1]) for _ in range(2)]
    assert lent[0]["device"] == lent[1]["device"] and len(eve.get("/me/devices")["results"]) == 2
    assert [User(eve.transport, it["token"]).call("GET", "/me").status for it in lent] == [401, 200]
    assert eve.call("POST", "/me/devices", {"scope": "play"}, key=keys[1]).status == 422
    eve.ok("PATCH", "/me", {"email": "eve@example.org", **PROOF})
    mailed, stored = code_in(mail_to("eve@example.org")[0]), everything_stored()

    first, again = (recover(nobody, made[1], keys[2], password="another one") for _ in range(2))
    assert first.body["player"] == again.body["player"] == eve.player
    assert first.body["token"] != again.body["token"]
    assert again.headers["Cache-Control"] == "no-store"
    assert recover(nobody, made[1], keys[2]).refusal == (422, "idempotency_key_reused")
    assert recover(nobody, made[1], str(uuid4()), password="another one").refusal == REFUSED

    stored += everything_stored()
    secrets = [*keys, *made, mailed, mailed.replace("-", ""), made[1].replace("-", ""), PASSWORD]
    secrets += [it["token"] for it in (*lent, first.body, again.body)]
    assert "eve@example.org" in stored and [it for it in secrets if it in stored] == []


def test_a_repeat_takes_a_long_key_and_ends_when_a_device_is_signed_out(nobody, ada, bob):
    code = ada.post("/me/recovery-code")["code"]
    assert [recover(nobody, code, "1").status for _ in range(2)] == [201, 401]
    code, key = bob.post("/me/recovery-code")["code"], str(uuid4())
    back = User(nobody.transport, **recover(nobody, code, key).body)
    back.ok("DELETE", f"/me/devices/{back.get('/me/devices')['results'][-1]['id']}")
    assert recover(nobody, code, key).refusal == REFUSED


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("key", "let_in"), [(None, 1), (str(uuid4()), 4)], ids=["no key", "a key"])
def test_a_code_used_at_once_works_for_one_caller(ada, key, let_in):
    code = ada.post("/me/recovery-code")["code"]

    def attempt(_):
        try:
            return (
                User(InProcess()).call("POST", "/tokens", {"recovery_code": code}, key).status
                == 201
            )
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(attempt, range(4))) == let_in


def test_setting_a_password_voids_the_codes_that_are_out(nobody, ada, mail_to):
    ada.ok("PATCH", "/me", {"email": "ada@example.org"})
    nobody.post("/email-confirmations", {"code": code_in(mail_to("ada@example.org")[0])})
    nobody.post("/password-resets", {"email": "ada@example.org"})
    ada.ok("PATCH", "/me", {"email": "thief@example.org"})
    codes = [ada.post("/me/recovery-code")["code"], code_in(mail_to("ada@example.org")[1])]
    confirmation = {"code": code_in(mail_to("thief@example.org")[0])}

    ada.ok("PATCH", "/me", {"password": PASSWORD})

    assert [recover(nobody, code).refusal for code in codes] == [REFUSED] * 2
    assert nobody.call("POST", "/email-confirmations", confirmation).status == 400
    # A repeat of that request sets nothing, and so voids nothing.
    code = ada.post("/me/recovery-code", PROOF)["code"]
    ada.ok("PATCH", "/me", {"password": PASSWORD})
    assert recover(nobody, code).status == 201


@pytest.mark.django_db(transaction=True)
def test_no_password_is_hashed_in_a_transaction(nobody, monkeypatch):
    in_transaction, encode = [], hashers.MD5PasswordHasher.encode

    def watched(*arguments):
        in_transaction.append(connection.in_atomic_block)
        return encode(*arguments)

    monkeypatch.setattr(hashers.MD5PasswordHasher, "encode", watched)
    eve = nobody.sign_up("eve", PASSWORD)
    nobody.post("/tokens", {"username": "eve", "password": PASSWORD})
    eve.ok("PATCH", "/me", {"password": PASSWORD, **PROOF})
    recover(nobody, eve.post("/me/recovery-code", PROOF)["code"], password=PASSWORD)
    assert in_transaction == [False] * 6


@pytest.mark.parametrize(
    ("body", "fields"),
    [
        ({}, {"username", "password"}),
        ({"recovery_code": "x", "username": "eve"}, {"username"}),
        ({"provider": "local", "password": "x"}, {"id_token", "nonce", "password"}),
    ],
)
def test_signing_in_takes_one_way_at_a_time(nobody, body, fields):
    assert set(nobody.call("POST", "/tokens", body).body["errors"]) == fields


def test_the_export_has_every_way_in_and_deletion_leaves_none(ada, mailbox, provider):
    ada.post("/me/recovery-code")
    ada.post("/me/identities", provider.body())
    ada.ok("PATCH", "/me", {"email": "ada@example.org"})
    export = ada.get("/me/export")
    assert export["account"]["unconfirmed_email"] == export["unsent_mail"][0]["address"]
    assert (export["codes"][0]["purpose"], export["identities"][0]["subject"]) == (
        "recovery",
        "ada-1",
    )

    ada.ok("DELETE", "/me")
    assert not any(model.objects.exists() for model in (Code, Identity, CodeMail))
