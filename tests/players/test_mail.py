"""Confirming an address and resetting a password, through a real SMTP server."""

import socket
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from django.db import connection
from django.test.utils import CaptureQueriesContext

from players import limits, recovery
from players.code_mails import CODE_MAILS
from players.models import Code, CodeMail
from tests.support.mail import code_in, link_in, smtp_server
from tests.support.provider import private_key
from unoserver import environment
from unoserver.database.clock import now
from unoserver.failure import Failure
from unoserver.pruning import prune

ADA = "Ada@example.org"


@pytest.fixture
def confirm(nobody, mail_to):
    def confirm(user, address=ADA):
        user.ok("PATCH", "/me", {"email": address})
        return nobody.call("POST", "/email-confirmations", {"code": code_in(mail_to(address)[-1])})

    return confirm


@pytest.fixture
def reset(nobody, mail_to):
    def reset(address=ADA):
        assert nobody.call("POST", "/password-resets", {"email": address}).status == 202
        return {"recovery_code": code_in(mail_to(address)[-1])}

    return reset


def addresses(user):
    me = user.get("/me")
    return me["email"], me["unconfirmed_email"]


def test_an_address_counts_once_it_is_confirmed(nobody, ada, mail_to):
    ada.ok("PATCH", "/me", {"email": "\ufeff Ada@EXAMPLE.org\r\n"})
    nobody.post("/password-resets", {"email": ADA})
    (mail,) = mail_to(ADA)
    assert addresses(ada) == (None, ADA)
    assert link_in(mail) == f"https://uno.example/#/confirm-email?code={code_in(mail)}"
    assert nobody.call("POST", "/tokens", {"recovery_code": code_in(mail)}).status == 401

    for _ in range(2):
        nobody.post("/email-confirmations", {"code": code_in(mail).lower()})
    assert addresses(ada) == (ADA, None)
    ada.ok("PATCH", "/me", {"email": ADA})
    assert len(mail_to(ADA)) == 1


def test_a_code_confirms_only_the_address_that_it_went_to(nobody, ada, confirm, mail_to, clock):
    confirm(ada)
    for address in ("first@example.org", "second@example.org"):
        ada.ok("PATCH", "/me", {"email": address})
        mail_to(address)
    for address in (ADA, "first@example.org", "second@example.org"):
        if address.startswith("second"):
            clock.advance(days=1)
        code = {"code": code_in(mail_to(address)[0])}
        assert "code" in nobody.call("POST", "/email-confirmations", code).body["errors"]
    assert addresses(ada) == (ADA, "second@example.org")


def test_a_mail_is_as_the_rfcs_ask(nobody, confirm, reset, mailbox):
    confirm(nobody.sign_up("Zoë\u00a0<b>" + "字" * 55), "zoe@xn--bcher-kva.example")
    nobody.post("/password-resets", {"email": "zoe@Bücher.example"})
    CODE_MAILS.send_what_is_due()
    envelope, mail = mailbox.envelopes[-1], mailbox.to("zoe@xn--bcher-kva.example")[1]

    head = envelope.original_content.partition(b"\r\n\r\n")[0]
    assert head.isascii() and max(map(len, envelope.original_content.split(b"\r\n"))) <= 998
    assert b"\n" not in envelope.original_content.replace(b"\r\n", b"")
    # Eight bits would need the 8BITMIME option, which is not asked for.
    assert envelope.original_content.isascii()
    assert (envelope.mail_from, mail["From"]) == (
        "noreply@uno.example",
        "Café <noreply@uno.example>",
    )
    assert mail["Date"].datetime and mail["Message-ID"].endswith("@uno.example>")
    assert (mail["Auto-Submitted"], mail.get_content_type()) == ("auto-generated", "text/plain")
    assert mail["Subject"] == "UNO: reset your password"
    assert "your account, Zoë <b>字" in mail.get_content()


@pytest.mark.parametrize(
    "address",
    [
        *("ada", "ada@", "@example.org", "ada@localhost", "ada@[192.0.2.1]", "é@example.org"),
        *("a@example.org\r\nBcc: b@example.org", "a@example.org, b@example.org", "a@b..org"),
        *('"a b"@example.org', "=?utf-8?q?b?=@example.org", "a%b.org@example.org"),
        f"{'a' * 65}@example.org",
    ],
)
def test_an_address_is_one_plain_mailbox(ada, settings, address):
    settings.EMAIL_URL = "smtp://"
    for method, path in (("PATCH", "/me"), ("POST", "/password-resets")):
        assert "email" in ada.call(method, path, {"email": address}).body["errors"]


def test_a_reset_code_works_once_and_soon_expires_and_spares_the_saved_one(
    nobody, ada, confirm, reset, clock
):
    confirm(ada)
    saved, late = {"recovery_code": ada.post("/me/recovery-code")["code"]}, reset()
    clock.advance(minutes=30, seconds=1)
    assert nobody.call("POST", "/tokens", late).status == 401
    prune()
    assert not Code.objects.filter(purpose="reset").exists()
    first, second = reset(), reset()
    statuses = [nobody.call("POST", "/tokens", it).status for it in (first, first, second, saved)]
    assert statuses == [201, 401, 401, 201]


@pytest.mark.parametrize("next_address", ["", "new@example.org"])
def test_an_address_that_is_gone_resets_nothing(nobody, ada, confirm, reset, mail_to, next_address):
    confirm(ada)
    code = reset()
    confirm(ada, next_address) if next_address else ada.ok("PATCH", "/me", {"email": ""})
    nobody.post("/password-resets", {"email": ADA})
    assert (nobody.call("POST", "/tokens", code).status, len(mail_to(ADA))) == (401, 2)


def test_a_reset_does_the_same_work_for_any_address(nobody, ada, confirm, mailbox):
    confirm(ada)
    seen = []
    for address in (ADA.lower(), "nobody@example.org"):
        with CaptureQueriesContext(connection) as queries:
            answer = nobody.call("POST", "/password-resets", {"email": address})
        assert not any("players_player" in str(it["sql"]) for it in queries)
        seen.append((answer.status, answer.content, len(queries)))
    assert seen[0] == seen[1] and len(mailbox.envelopes) == 1
    CODE_MAILS.send_what_is_due()
    assert [it.rcpt_tos for it in mailbox.envelopes] == [
        [ADA]
    ] * 2 and not CodeMail.objects.exists()


def test_a_few_accounts_may_share_an_address(nobody, ada, bob, cat, confirm, mail_to, monkeypatch):
    monkeypatch.setattr(recovery, "MOST_ACCOUNTS_AN_ADDRESS", 2)
    assert [confirm(it).status for it in (ada, bob, cat)] == [204, 204, 409]
    nobody.post("/password-resets", {"email": ADA})
    back = [nobody.post("/tokens", {"recovery_code": code_in(it)}) for it in mail_to(ADA)[3:]]
    assert {it["player"]["username"] for it in back} == {"ada", "bob"}


@pytest.mark.parametrize(
    ("name", "method", "path", "body"),
    [
        ("RESETS", "POST", "/password-resets", {"email": ADA}),
        ("MAILS_BY_ADDRESS", "POST", "/password-resets", {"email": ADA}),
        ("MAILS_BY_ADDRESS", "PATCH", "/me", {"email": ADA}),
        ("CONFIRMATIONS", "PATCH", "/me", {"email": ADA}),
        ("CONFIRMATIONS_BY_PLAYER", "PATCH", "/me", {"email": ADA}),
        ("CODE_GUESSES", "POST", "/tokens", {"recovery_code": "guess"}),
        ("CODE_GUESSES", "POST", "/email-confirmations", {"code": "guess"}),
    ],
)
def test_mails_and_guesses_are_limited(ada, settings, monkeypatch, name, method, path, body):
    settings.EMAIL_URL = "smtp://"
    monkeypatch.setattr(getattr(limits, name), "most", 2)
    assert [ada.call(method, path, body).status == 429 for _ in range(3)] == [False, False, True]
    assert CodeMail.objects.count() == (2 if "email" in body else 0)


def test_mail_is_off_until_it_is_set_and_says_so(ada):
    assert ada.get("/sign-in-methods") == {"email": False, "providers": []}
    for method, path in (("PATCH", "/me"), ("POST", "/password-resets")):
        assert "not set up to send mail" in ada.call(method, path, {"email": ADA}).body["detail"]


@pytest.mark.parametrize(
    ("refusals", "arrives"), [(["451 Later"] * 4, 1), (["451 Later"] * 5, 0), (["550 No"], 0)]
)
def test_a_mail_is_tried_again_unless_refused_for_good(
    ada, mailbox, mail_to, clock, caplog, refusals, arrives
):
    mailbox.refusals += [f"{it}, {ADA}" for it in refusals]
    ada.ok("PATCH", "/me", {"email": ADA})
    for seconds in CODE_MAILS.retry_seconds:
        assert mail_to(ADA) == mail_to(ADA) == []
        clock.advance(seconds=1.2 * seconds)
    assert (len(mail_to(ADA)), CodeMail.objects.count()) == (arrives, 0)
    logged = [it for it in caplog.records if it.name == "players.mail"]
    assert len(logged) == len(refusals) and ADA not in repr([vars(it) for it in logged])


def test_a_mail_server_that_says_nothing_is_hung_up_on(ada, use_smtp, settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        use_smtp(f"smtp://127.0.0.1:{silent.getsockname()[1]}")
        assert settings.EMAIL_TIMEOUT
        settings.EMAIL_TIMEOUT = 0.05
        ada.ok("PATCH", "/me", {"email": ADA})
        CODE_MAILS.send_what_is_due()
    assert CodeMail.objects.get().due_at > now()


@pytest.fixture
def certificate(tmp_path):
    key, name, today = (
        private_key("ES256-a"),
        x509.Name.from_rfc4514_string("CN=mail"),
        datetime.now(UTC),
    )
    day, hosts = timedelta(days=1), [x509.IPAddress(ip_address("127.0.0.1"))]
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, today - day, today + day)
    signed = builder.add_extension(x509.SubjectAlternativeName(hosts), False).sign(
        key, hashes.SHA256()
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    (path := tmp_path / "mail.pem").write_bytes(signed.public_bytes(pem) + private)
    return path


def test_a_password_goes_only_over_tls_to_a_trusted_server(ada, use_smtp, certificate, monkeypatch):
    tls, logins = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    tls.load_cert_chain(certificate)

    def let_in(server, session, envelope, mechanism, given):
        logins.append(tuple(given))
        return AuthResult(success=True)

    with smtp_server(tls_context=tls, auth_required=True, authenticator=let_in) as mailbox:
        use_smtp(f"smtp+tls://uno:p%40ss@127.0.0.1:{mailbox.port}")
        for expected in ([], [(b"uno", b"p@ss")]):
            ada.ok("PATCH", "/me", {"email": ADA})
            CODE_MAILS.send_what_is_due()
            assert (logins, len(mailbox.to(ADA))) == (expected, len(expected))
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))


@pytest.mark.parametrize(
    "url", ["mail.example", "smtps://host", "smtp://", "smtp://u:secret@host:x"]
)
def test_a_bad_url_stops_the_start_and_is_not_quoted(monkeypatch, url):
    monkeypatch.setenv("EMAIL_URL", url)
    with pytest.raises(Failure, match="EMAIL_URL must be") as failure:
        environment.smtp("EMAIL_URL")
    assert "secret" not in str(failure.value)
