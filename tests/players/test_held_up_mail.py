"""Mail that fails by the operator's fault waits until that is mended, and is logged."""

import pytest

from players.code_mails import CODE_MAILS
from players.models import CodeMail
from tests.support.mail import needing, smtp_server
from unoserver.pruning import prune

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("url", "refusals", "advice"),
    [
        ("smtp://uno:wrong@127.0.0.1:{port}", [], "the password in EMAIL_URL"),
        ("smtp://127.0.0.1:{port}", [], "UNO_EMAIL_FROM"),
        ("smtp://uno:right@127.0.0.1:{closed}", [], "the port"),
        ("smtp+tls://uno:right@127.0.0.1:{port}", [], "the scheme"),
        ("smtp://uno:right@127.0.0.1:{port}", ["554 5.7.1 Relay access denied"] * 6, "EMAIL_URL"),
    ],
)
def test_it_waits_however_long_that_takes(
    ada, bob, use_smtp, settings, closed_port, clock, caplog, url, refusals, advice
):
    with smtp_server(**needing("right")) as mailbox:
        mailbox.refusals = list(refusals)
        use_smtp(url.format(port=mailbox.port, closed=closed_port))
        for user in (ada, bob):
            user.ok("PATCH", "/me", {"email": f"{user.player['username']}@example.org"})
        for _ in range(6):
            CODE_MAILS.send_what_is_due()
            clock.advance(hours=1)
        # One try stands for all that wait.
        logged = [it.message for it in caplog.records if it.name == "players.mail"]
        assert len(logged) == 6 and advice in logged[0] and "example.org" not in logged[0]

        settings.EMAIL_USE_TLS = False
        use_smtp(f"smtp://uno:right@127.0.0.1:{mailbox.port}")
        CODE_MAILS.send_what_is_due()
        assert (len(mailbox.envelopes), CodeMail.objects.count()) == (2, 0)


def test_it_waits_for_a_worker_too_but_not_once_mail_is_turned_off(ada, settings, clock):
    settings.EMAIL_URL = "smtp://"
    ada.ok("PATCH", "/me", {"email": "ada@example.org"})
    clock.advance(days=2)
    prune()
    assert CodeMail.objects.exists()
    settings.EMAIL_URL = ""
    prune()
    assert not CodeMail.objects.exists()
