"""Signing in with an id token, from a provider on this machine that has keys of its own."""

import hmac
import time
from base64 import urlsafe_b64encode
from uuid import uuid4

import jwt
import pytest
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from players import limits, provider_keys
from players.models import Player
from tests.support.api import User
from tests.support.provider import private_key
from tests.support.server import eventually
from unoserver import providers
from unoserver.failure import Failure

REFUSED, UNAVAILABLE = (401, "not_authenticated"), (503, "unavailable")
HOUR = 3600


@pytest.fixture
def sign_in(nobody, provider):
    def sign_in(body=None, **options):
        return nobody.call("POST", "/tokens", body or provider.body(**options))

    return sign_in


def test_a_first_sign_in_makes_a_player_and_the_next_finds_them(sign_in, provider):
    first, again = sign_in().body, sign_in(key="ES256-a", aud=["app", "web"]).body
    assert first["player"] == again["player"] != sign_in(sub="bob-1").body["player"]
    assert provider.fetches == 1


def test_a_guest_links_a_provider_and_unlinks_it(ada, bob, sign_in, provider):
    body = provider.body()
    linked = ada.post("/me/identities", body)
    assert ada.post("/me/identities", body) == linked == ada.get("/me/identities")["results"][0]
    assert (sign_in(body).refusal, sign_in().body["player"]) == (REFUSED, ada.player)
    for user, subject in ((bob, "ada-1"), (ada, "another")):
        answer = user.call("POST", "/me/identities", provider.body(sub=subject))
        assert answer.refusal == (409, "identity_taken")

    assert bob.call("DELETE", "/me/identities?provider=local").refusal == (404, "not_found")
    ada.ok("DELETE", "/me/identities?provider=Local")
    assert sign_in().body["player"] != ada.player


def test_identities_match_by_issuer_and_subject_and_never_by_email(
    ada, sign_in, provider, settings
):
    Player.objects.update(email="ada@example.org")
    first = sign_in(email="ada@example.org", email_verified=True).body["player"]
    provider.issuer += "/other"
    settings.UNO_OIDC_PROVIDERS = providers.read("", f"local {provider.issuer} app")
    assert len({first["id"], ada.player["id"], sign_in().body["player"]["id"]}) == 3


def test_an_id_token_works_once_but_for_a_repeat(nobody, ada, sign_in, provider):
    body, key = provider.body(), str(uuid4())
    first, again = (nobody.post("/tokens", body, key=key) for _ in range(2))
    assert first["player"] == again["player"] and first["token"] != again["token"]
    assert User(nobody.transport, again["token"]).get("/me")
    # Padding makes another text of the same token.
    for text in (body["id_token"], body["id_token"] + "=="):
        assert sign_in(body | {"id_token": text}).refusal == REFUSED
    assert "used" in ada.call("POST", "/me/identities", body).body["errors"]["id_token"][0]


def signed_with(algorithm, id_token):
    """The same claims, with no signature, or with the public key taken for a shared secret."""
    header = f'{{"alg": "{algorithm}", "kid": "RS256-a"}}'.encode()
    signed = f"{urlsafe_b64encode(header).decode().rstrip('=')}.{id_token.split('.')[1]}"
    public = private_key("RS256-a").public_key()
    secret = public.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
    mac = b"" if algorithm == "none" else hmac.digest(secret, signed.encode(), "sha256")
    return f"{signed}.{urlsafe_b64encode(mac).decode().rstrip('=')}"


def test_a_token_that_is_wrong_in_any_way_is_refused(ada, sign_in, provider):
    now, good = int(time.time()), provider.id_token()
    claims = jwt.decode(good, options={"verify_signature": False})
    wrong = [
        *({"aud": it} for it in ("theirs", ["app", "theirs"], [], [["app"]], None)),
        *({"iss": it} for it in (f"{provider.issuer}/", provider.issuer[:-1], ["x"], None)),
        *({"nonce": it} for it in ("other", "n", 7, None)),
        *({"exp": it} for it in (now - 120, "soon", [], float("inf"), None)),
        *({"iat": it} for it in (now + HOUR, now - 25 * HOUR, None)),
        *({"sub": it} for it in ("", "a\x00", 7, "s" * 256, None)),
        {"nbf": now + HOUR},
        {"key": "RS256-b"},
        {"key": "RS256-b", "kid": "RS256-a"},
        {"key": "ES256-a", "kid": "RS256-a"},
    ]
    tokens = [provider.id_token(**it) for it in wrong]
    tokens += [signed_with("none", good), signed_with("HS256", good), good[:-8], "a.b.c", "é"]
    tokens.append(jwt.encode(claims, private_key("RS256-a"), "PS256", {"kid": "RS256-a"}))
    players_before = Player.objects.count()
    for number, token in enumerate(tokens):
        assert sign_in(provider.body() | {"id_token": token}).refusal == REFUSED, number
    refused = ada.call("POST", "/me/identities", provider.body(aud="theirs"))
    assert "id_token" in refused.body["errors"] and Player.objects.count() == players_before
    assert sign_in(provider.body() | {"id_token": good}).status == 201


def test_the_nonce_that_a_token_shows_does_not_serve(sign_in, provider):
    body = provider.body()
    shown = jwt.decode(body["id_token"], options={"verify_signature": False})["nonce"]
    assert [sign_in(body | {"nonce": it}).status for it in (shown, "n")] == [401, 201]


def test_a_rotated_key_is_picked_up_and_the_old_one_dropped(sign_in, provider):
    sign_in()
    provider.key_names = ["RS256-b"]
    assert [sign_in(key=it).status for it in ("RS256-b", "RS256-a")] == [201, 401]


def test_a_withdrawn_key_stops_working_without_a_new_one_being_seen(sign_in, provider, monkeypatch):
    sign_in()
    provider.key_names = ["RS256-b"]
    with monkeypatch.context() as an_hour_later:
        an_hour_later.setattr(provider_keys, "FRESH_SECONDS", 0)
        assert sign_in().status == 201
    eventually(lambda: sign_in().refusal == REFUSED)


def test_a_provider_that_hangs_holds_no_request(sign_in, provider, monkeypatch):
    sign_in()
    provider.answering.clear()
    monkeypatch.setattr(provider_keys, "FRESH_SECONDS", 0)
    # The first starts a fetch, for which none of these waits.
    assert [sign_in(key=it).status for it in ("RS256-a", "RS256-b", "RS256-a")] == [201, 503, 201]
    monkeypatch.setattr(provider_keys, "STALE_SECONDS", 0)
    assert sign_in().refusal == UNAVAILABLE


@pytest.mark.parametrize("deadline", ["WAIT_SECONDS", "FETCH_SECONDS"])
def test_a_first_fetch_in_role(sign_in, provider, monkeypatch, deadline):
    provider.answering.clear()
    with monkeypatch.context() as hurried:
        hurried.setattr(provider_keys, deadline, 0.05)
        answer = sign_in()
    assert (answer.refusal, answer.headers["Retry-After"]) == (UNAVAILABLE, "2")
    provider.answering.set()
    eventually(lambda: sign_in().status == 201)


@pytest.mark.parametrize("facts", [{"issuer": "https://other.example"}, {"jwks_uri": "file:keys"}])
def test_a_provider_that_describes_itself_wrongly_is_logged(sign_in, provider, caplog, facts):
    provider.facts = facts
    assert sign_in().refusal == UNAVAILABLE and provider.issuer in caplog.text


def test_new_players_count_as_sign_ups(sign_in, monkeypatch):
    monkeypatch.setattr(limits.SIGN_UPS, "most", 1)
    assert [sign_in(sub=it).status for it in "aba"] == [201, 429, 201]


def test_only_listed_providers_are_offered(nobody, sign_in, provider):
    assert nobody.get("/sign-in-methods")["providers"] == [
        {"name": "local", "browser_client_id": None}
    ]
    assert nobody.get("/sign-in-methods/local")["authorization_endpoint"].startswith(
        provider.issuer
    )
    assert nobody.call("GET", "/sign-in-methods/other").status == 404
    assert "are: local" in sign_in(provider.body() | {"provider": "other"}).body["detail"]


def test_the_list_is_read_as_people_write_it():
    text = " Apple https://a.example one, browser=two ;\r\ng https://g.example/x three\r\n"
    assert list(providers.read("LIST", text).values()) == [
        ("apple", "https://a.example", ("one", "two"), "two"),
        ("g", "https://g.example/x", ("three",), None),
    ]
    for bad in ("a", "a https://a.example", "a http://a.example id", "a https://a.example id;" * 2):
        with pytest.raises(Failure, match="LIST"):
            providers.read("LIST", bad)
