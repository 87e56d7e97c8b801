"""`doctor`, with every address leading to a server of the test's own."""

import json
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives import serialization

from tests.support.mail import needing, smtp_server
from tests.support.provider import private_key, running_provider
from tests.support.receivers import Http1, Http2, Receiver
from tests.support.server import run

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")


def pem(name):
    form = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    return private_key(name).private_bytes(serialization.Encoding.PEM, *form).decode()


@pytest.fixture
def services(server, tmp_path):
    with ExitStack() as stack:
        mail = stack.enter_context(smtp_server(**needing("right")))
        provider = stack.enter_context(running_provider())
        google, apple = (stack.enter_context(Receiver(it)) for it in (Http1, Http2))
        google.reply = lambda request: (200, {"access_token": "a"}, {})
        apple.reply = lambda request: (400, {"reason": "BadDeviceToken"}, {})
        account = {"client_email": "a@b", "project_id": "p", "private_key": pem("RS256-a")}
        (tmp_path / "fcm.json").write_text(json.dumps({**account, "token_uri": google.url}))
        (tmp_path / "apns.p8").write_text(pem("ES256-a"))
        settings = {
            "EMAIL_URL": f"smtp://uno:right@127.0.0.1:{mail.port}",
            "UNO_PUBLIC_URL": server.url,
            "UNO_OIDC_PROVIDERS": f"apple {provider.issuer} app",
            "UNO_APPLE_KEY_FILE": str(tmp_path / "apns.p8"),
            **dict.fromkeys(("UNO_APPLE_KEY_ID", "UNO_APPLE_TEAM_ID"), "x"),
            "UNO_FCM_CREDENTIALS": str(tmp_path / "fcm.json"),
            "UNO_FCM_URL": google.url,
            "UNO_APNS_KEY_FILE": str(tmp_path / "apns.p8"),
            "UNO_APNS_URL": apple.url,
            **dict.fromkeys(("UNO_APNS_KEY_ID", "UNO_APNS_TEAM_ID", "UNO_APNS_TOPIC"), "x"),
        }
        yield SimpleNamespace(settings=settings, mail=mail, google=google, apple=apple)


def examined(folder, **settings):
    result = run("doctor", "--json", "--data-dir", folder, **settings)
    assert result.stderr == ""
    found = json.loads(result.stdout)
    assert result.returncode == (not found["ok"])
    return {it["check"]: (it["status"], it["detail"]) for it in found["checks"]}


def test_a_sound_server_passes_and_nothing_is_sent_to_anyone(server, services):
    found = examined(server.data, **services.settings)
    assert {status for status, _ in found.values()} == {"ok"}, found
    assert found.keys() >= {"database", "broker", "disk", "keys", "mail", "fcm", "apns", "backup"}
    assert services.mail.envelopes == []
    assert [it.path for it in services.google.received] == ["/"]
    assert [it.path for it in services.apple.received] == ["/3/device/" + "0" * 64]


def test_each_fault_is_named_with_its_setting(server, services, closed_port):
    closed = f"127.0.0.1:{closed_port}"
    services.google.reply = lambda request: (400, {}, {})
    services.apple.reply = lambda request: (403, {"reason": "InvalidProviderToken"}, {})
    wrong = {
        "broker": ("CELERY_BROKER_URL", f"redis://{closed}"),
        "keys": ("UNO_SIGNING_KEY", "09" * 32),
        "mail": ("EMAIL_URL", services.settings["EMAIL_URL"].replace("right", "not-this")),
        "providers": ("UNO_OIDC_PROVIDERS", f"apple http://{closed} app"),
        "apple key": ("UNO_APPLE_KEY_FILE", services.settings["UNO_FCM_CREDENTIALS"]),
        "public address": ("UNO_PUBLIC_URL", f"http://{closed}"),
    }
    named = {name: setting for name, (setting, _) in wrong.items()}
    named |= {"fcm": "UNO_FCM_CREDENTIALS", "apns": "UNO_APNS_KEY_ID", "backup": "UNO_KEEP_BACKUPS"}
    with server.cursor() as cursor:
        cursor.execute("DELETE FROM unoserver_backup")
        cursor.execute("INSERT INTO unoserver_backup VALUES (now() - interval '3 days', true)")
        found = examined(server.data, **services.settings | dict(wrong.values()))
        cursor.execute("DELETE FROM unoserver_backup")
    faults = {name: detail for name, (status, detail) in found.items() if status == "wrong"}
    assert faults.keys() == named.keys()
    assert [name for name in named if named[name] not in faults[name]] == []
    assert "not-this" not in str(found)


@pytest.mark.thorough
def test_without_a_database_it_tries_the_rest(tmp_path, closed_port):
    found = examined(tmp_path, DATABASE_URL=f"postgresql://127.0.0.1:{closed_port}/uno")
    assert found["database"][0] == "wrong" and "DATABASE_URL" in found["database"][1]
    assert (found["keys"][0], found["mail"][0]) == ("skipped", "off")
    assert "has no database" in examined(tmp_path)["database"][1]
    assert "UNO_PUBLIC_URL" in examined(tmp_path, UNO_PUBLC_URL="x")["settings"][1]
