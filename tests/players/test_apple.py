"""Revoking Apple's tokens, against a provider on this machine that has Apple's two endpoints."""

import jwt
import pytest
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from players.apple import GRANTS
from players.models import AppleGrant
from tests.support.provider import private_key
from unoserver import providers
from unoserver.pruning import prune

KEY = private_key("ES256-team")


@pytest.fixture
def from_apple(provider, settings, tmp_path):
    path = tmp_path / "AuthKey.p8"
    path.write_bytes(KEY.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    settings.UNO_OIDC_PROVIDERS = providers.read("", f"apple {provider.issuer} app browser=web")
    settings.UNO_APPLE_KEY_FILE, settings.UNO_PUBLIC_URL = str(path), "https://uno.example"
    settings.UNO_APPLE_KEY_ID, settings.UNO_APPLE_TEAM_ID = "KEY", "TEAM"
    return lambda code, **claims: {
        **provider.body(**claims),
        "provider": "apple",
        "authorization_code": code,
    }


def calls(provider):
    """Does the worker's job, and gives what Apple got since, once its client secret is checked."""
    GRANTS.send_what_is_due()
    posted, provider.posted = provider.posted, []
    for _, form in posted:
        secret, whose = form.pop("client_secret"), {"issuer": "TEAM", "subject": form["client_id"]}
        jwt.decode(secret, KEY.public_key(), ["ES256"], audience=provider.issuer, **whose)
        assert jwt.get_unverified_header(secret)["kid"] == "KEY"
    return posted


@pytest.mark.thorough
@pytest.mark.parametrize("path", ["/me", "/me/identities?provider=apple"])
def test_the_last_token_of_each_client_is_revoked_with_the_identity(
    nobody, ada, provider, from_apple, path
):
    ada.post("/me/identities", from_apple("one"))
    ada.post("/me/proof", from_apple("two"))
    nobody.post("/tokens", from_apple("three", aud="web"))
    trade, back = {"grant_type": "authorization_code"}, {"redirect_uri": "https://uno.example/"}
    assert calls(provider) == [
        ("token", {**trade, "client_id": "app", "code": "one"}),
        ("token", {**trade, "client_id": "app", "code": "two"}),
        ("token", {**trade, "client_id": "web", "code": "three", **back}),
    ]
    assert "for two" not in str(ada.get("/me/export"))

    ada.ok("DELETE", path)

    assert calls(provider) == [
        ("revoke", {"client_id": client, "token": token, "token_type_hint": "refresh_token"})
        for client, token in (("app", "for two"), ("web", "for three"))
    ]
    assert not AppleGrant.objects.exists()


@pytest.mark.parametrize(
    ("refusal", "then"), [("invalid_client", ["token", "revoke"]), ("invalid_grant", [])]
)
def test_a_refused_key_is_tried_again_even_after_the_deletion(
    clock, ada, provider, from_apple, caplog, refusal, then
):
    provider.refusals = [refusal]
    ada.post("/me/identities", from_apple("one"))
    ada.ok("DELETE", "/me")
    assert len(calls(provider)) == 1 and "UNO_APPLE_" in caplog.text
    clock.advance(seconds=12)
    assert [it for it, _ in calls(provider)] == then and not AppleGrant.objects.exists()


@pytest.mark.parametrize("has_key", [True, False])
def test_an_old_token_is_pruned_only_if_it_cannot_be_revoked(
    clock, ada, provider, from_apple, settings, has_key
):
    ada.post("/me/identities", from_apple("one"))
    calls(provider)
    clock.advance(days=31)
    ada.post("/me/proof", from_apple(None))
    ada.ok("DELETE", "/me")
    if not has_key:
        settings.UNO_APPLE_KEY_FILE = ""
    prune()
    assert [it for it, _ in calls(provider)] == ["revoke"] * has_key
    assert not AppleGrant.objects.exists()


def test_with_no_key_nothing_is_kept(ada, from_apple, settings):
    settings.UNO_APPLE_KEY_FILE = ""
    ada.post("/me/identities", from_apple("one"))
    assert not AppleGrant.objects.exists()
