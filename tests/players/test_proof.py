"""What a token can do to its account, fresh and not, and starting over."""

from ipaddress import ip_network
from uuid import uuid4

import pytest

from players import limits
from players.models import Code, Identity, Player
from tests.support.api import User, notices
from tests.support.mail import code_in, link_in

PASSWORD, ADDRESS = "long enough", "ada@example.org"
NEEDED, WRONG = (403, "proof_needed"), (403, "not_allowed")


@pytest.fixture
def eve(nobody, clock):
    """A member whose token is no longer fresh."""
    eve = nobody.sign_up("eve", PASSWORD)
    clock.advance(minutes=15)
    return eve


def sign_in(nobody, **credentials):
    return User(nobody.transport, **nobody.post("/tokens", credentials))


def may_change(user):
    answer = user.call("POST", "/me/devices", {"scope": "read"})
    assert answer.status == 201 or answer.refusal == NEEDED
    return answer.status == 201


def confirm(user, mail_to, address=ADDRESS):
    user.ok("PATCH", "/me", {"email": address})
    user.post("/email-confirmations", {"code": code_in(mail_to(address)[-1])})


@pytest.mark.parametrize("way", ["password", "recovery_code", "email", "provider"])
def test_each_way_in_guards_the_account_and_serves_as_proof(clock, ada, mail_to, provider, way):
    clock.advance(hours=1)
    assert ada.get("/me/proof") == {"ways": [], "needed": False, "start_over_at": None}
    if way == "password":
        ada.ok("PATCH", "/me", proof := {"password": PASSWORD})
    elif way == "recovery_code":
        proof = {"recovery_code": ada.post("/me/recovery-code")["code"]}
    elif way == "email":
        confirm(ada, mail_to)
    else:
        ada.post("/me/identities", provider.body())
        proof = provider.body()
    clock.advance(minutes=14, seconds=59)
    assert may_change(ada)
    clock.advance(seconds=1)

    for body in ({"password": "the thief's own"}, {"email": ""}, {"email": "thief@example.org"}):
        refused = ada.call("PATCH", "/me", body)
        assert (refused.refusal, refused.body["ways"]) == (NEEDED, [way])
    assert ada.get("/me/proof")["needed"]
    renamed = ada.call("PATCH", "/me", {"username": "Ada L"})
    assert renamed.status == (403 if way == "password" else 200)

    if way == "email":
        ada.post("/password-resets", {"email": ADDRESS})
        proof = {"recovery_code": code_in(mail_to(ADDRESS)[-1])}
    key = str(uuid4())
    assert [ada.call("POST", "/me/proof", proof, key).status for _ in range(2)] == [204, 204]
    assert may_change(ada) and ada.get("/me/proof")["ways"] == [way]
    is_spent = way in ("email", "provider")
    assert ada.call("POST", "/me/proof", proof).status == (403 if is_spent else 204)


def test_someone_elses_way_in_proves_nothing(eve, bob, provider):
    bob.post("/me/identities", provider.body())
    code = bob.post("/me/recovery-code")["code"]
    for proof in ({"password": "a wrong one"}, {"recovery_code": code}, provider.body()):
        assert eve.call("POST", "/me/proof", proof).refusal == WRONG
    assert bob.call("POST", "/me/proof", {"password": PASSWORD}).refusal == WRONG
    assert eve.call("POST", "/me/proof", {"password": "x", "recovery_code": "y"}).status == 400
    assert not may_change(eve) and Code.objects.exists() and Identity.objects.count() == 1


def test_the_present_password_serves_for_one_request(eve):
    assert eve.call("DELETE", "/me").refusal == NEEDED
    assert eve.call("DELETE", "/me", {"current_password": "a wrong one"}).refusal == WRONG
    assert eve.call("DELETE", "/me", {"current_password": 7}).status == 400
    # The new password is no second guess at the present one.
    guesses = {"current_password": "a wrong one", "password": PASSWORD}
    assert eve.call("PATCH", "/me", guesses).refusal == WRONG
    eve.ok("PATCH", "/me", {"username": "eve", "invitations": "nobody"})
    eve.post("/me/devices", {"scope": "read", "current_password": PASSWORD})
    assert not may_change(eve)
    eve.ok("DELETE", "/me", {"current_password": PASSWORD})


def test_a_recovery_can_be_finished_and_leaves_the_lost_phone_powerless(nobody, clock, ada):
    laptop = sign_in(nobody, recovery_code=ada.post("/me/recovery-code")["code"])
    refused = ada.call("PATCH", "/me", {"password": "the finder's own"})
    assert (refused.refusal, refused.body["ways"]) == (NEEDED, [])

    clock.advance(days=1)
    laptop.ok("PATCH", "/me", {"password": PASSWORD})
    laptop.ok("PATCH", "/me", {"password": "another one"})
    tablet = sign_in(nobody, username="ada", password="another one")
    tablet.ok("DELETE", "/me/other-devices")
    assert [it.call("GET", "/me").status for it in (ada, laptop, tablet)] == [401, 401, 200]


def test_a_thief_spends_none_of_the_owners_rates(nobody, eve, monkeypatch):
    for rate in (limits.ACCOUNT_CHANGES, limits.CHANGES):
        monkeypatch.setattr(rate, "most", 2)
    for path in ("/me/recovery-code", "/games"):
        assert [eve.call("POST", path).status == 429 for _ in range(3)] == [False, False, True]
    owner = sign_in(nobody, username="eve", password=PASSWORD)
    owner.post("/me/proof", {"password": PASSWORD})
    owner.ok("DELETE", "/me/other-devices")


def test_a_thief_who_signs_out_does_not_end_the_repeat_of_a_recovery(nobody, ada):
    body, key = {"recovery_code": ada.post("/me/recovery-code")["code"]}, str(uuid4())
    nobody.post("/tokens", body, key=key)
    ada.ok("DELETE", f"/me/devices/{ada.get('/me/devices')['results'][0]['id']}")
    assert nobody.post("/tokens", body, key=key)["player"] == ada.player


def test_wrong_tries_count_by_address_under_a_ceiling(nobody, eve, monkeypatch, settings):
    settings.UNO_TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    monkeypatch.setattr(limits.PASSWORD_GUESSES, "most", 2)
    monkeypatch.setattr(limits.ALL_PASSWORD_GUESSES, "most", 5)
    eve.ok("PATCH", "/me", {"username": "mallory", "current_password": PASSWORD})

    def attempt(host, path, **body):
        return eve.call("POST", path, body, headers={"X-Forwarded-For": f"192.0.2.{host}"}).status

    # Neither a former name nor another route earns more tries.
    assert attempt(1, "/tokens", username="eve", password="x") == 401
    assert attempt(1, "/me/proof", password="x") == 403
    assert {attempt(1, "/tokens", username="mallory", password="x") for _ in range(9)} == {429}
    assert attempt(1, "/me/recovery-code", current_password="x") == 429
    tries = [attempt(it, "/tokens", username="mallory", password=PASSWORD) for it in (2, 3, 4)]
    assert tries == [201, 201, 429]


def test_the_address_is_told_of_every_change_to_a_way_in(nobody, ada, mail_to, provider):
    confirm(ada, mail_to)
    assert mail_to(ADDRESS, alerts=True) == []
    ada.post("/me/identities", provider.body())
    ada.ok("DELETE", "/me/identities?provider=local")
    ada = sign_in(nobody, recovery_code=ada.post("/me/recovery-code")["code"])
    ada.ok("PATCH", "/me", {"password": PASSWORD})
    confirm(ada, mail_to, "next@example.org")
    ada.ok("PATCH", "/me", {"email": ""})

    told = [it.get_content() for it in mail_to(ADDRESS, alerts=True)]
    words = ("was linked", "unlinked", "code was made", "spent", "new password", "replaced")
    assert len(told) == 6 and all(word in it for word, it in zip(words, told, strict=True))
    assert "was removed" in mail_to("next@example.org", alerts=True)[0].get_content()


def test_a_device_starts_over_once_after_14_days(eve, clock):
    bot = eve.post("/me/devices", {"scope": "play", "current_password": PASSWORD})
    bot = User(eve.transport, bot["token"])
    assert bot.call("POST", "/me/start-over").refusal == WRONG
    asked = eve.post("/me/start-over")
    assert asked["start_over_at"] == "2027-01-15T10:15:00Z"
    clock.advance(days=13, hours=23)
    assert eve.post("/me/start-over") == asked and bot.get("/me") and not may_change(eve)
    assert notices(eve) == ["start_over_asked"]

    # Its quarter of an hour begins when it comes back.
    clock.advance(days=5)
    assert may_change(eve) and may_change(eve)
    clock.advance(minutes=15)
    assert not may_change(eve) and eve.get("/me/proof")["start_over_at"] is None


@pytest.mark.parametrize("how", ["link", "sign-in", "proof", "a look", "a poll", "withdrawn"])
def test_any_sign_of_the_owner_cancels_a_start_over(nobody, eve, clock, mail_to, how):
    Player.objects.update(email=ADDRESS)
    tablet = sign_in(nobody, username="eve", password=PASSWORD)
    game = tablet.create(seats=2)
    eve.post("/me/start-over")
    (mail,) = mail_to(ADDRESS)
    assert link_in(mail) == f"https://uno.example/#/cancel-start-over?code={code_in(mail)}"
    assert nobody.call("POST", "/tokens", {"recovery_code": code_in(mail)}).status == 401
    {
        "link": lambda: nobody.post("/start-over-cancellations", {"code": code_in(mail)}),
        "sign-in": lambda: sign_in(nobody, username="eve", password=PASSWORD),
        "proof": lambda: eve.post("/me/proof", {"password": PASSWORD}),
        "a look": lambda: tablet.get("/me"),
        "a poll": lambda: tablet.call("GET", game, headers={"If-None-Match": "*"}),
        "withdrawn": lambda: eve.ok("DELETE", "/me/start-over"),
    }[how]()
    clock.advance(days=15)
    assert not may_change(eve)


def test_a_devices_last_use_is_kept_to_the_hour(nobody, eve, clock):
    tablet = sign_in(nobody, username="eve", password=PASSWORD)
    game = eve.create(seats=2)
    clock.advance(hours=2, minutes=30)
    assert eve.call("GET", game, headers={"If-None-Match": "*"}).status == 304
    clock.advance(hours=1)
    used = [it["last_used_at"] for it in tablet.get("/me/devices")["results"]]
    assert used == ["2027-01-01T12:00:00Z", "2027-01-01T13:00:00Z"]
