"""Handing a mail to the operator's SMTP server. Only a worker does, since it may be slow."""

import logging
import re
import smtplib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.charset import QP, Charset
from email.utils import make_msgid, parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from unoserver.outbox import HeldUp, NotSent, TryAgain
from unoserver.refusals import Invalid

logger = logging.getLogger(__name__)

_CHECK_SERVER = "Check the host, the port and the scheme in EMAIL_URL."
_CHECK_LOGIN = "Check the user and the password in EMAIL_URL."
_CHECK_SENDER = "Check that the user in EMAIL_URL may send from UNO_EMAIL_FROM."
# As Postfix, Exim and Exchange put it.
_NOT_OUR_RELAY = re.compile(
    rb"relay(ing| access)? (denied|not permitted)|unable to relay|sender address rejected", re.I
)

# Django would send eight bits without asking for 8BITMIME (RFC 6152).
_SEVEN_BIT = Charset("utf-8")
_SEVEN_BIT.body_encoding = QP


class _Message(EmailMessage):
    def message(self, **options: Any) -> Any:
        # Folded at 78 characters, a long link in a header is lost on some receivers.
        message = super().message(**options)
        message.policy = message.policy.clone(max_line_length=998)
        return message


def is_on() -> bool:
    return bool(settings.EMAIL_URL)


def require() -> None:
    if not is_on():
        raise Invalid("email", "This server is not set up to send mail.")


def link_to(screen: str) -> str | None:
    """Address a screen of the browser client. A request's Host could be forged, so is not used."""
    return f"{settings.UNO_PUBLIC_URL}/#{screen}" if settings.UNO_PUBLIC_URL else None


def send(address: str, subject: str, text: str, headers: dict[str, str] | None = None) -> None:
    """Send one mail, or raise `NotSent`."""
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    usual = {
        # Django's own would name this machine.
        "Message-ID": make_msgid(domain=domain),
        # So that no out-of-office reply comes back (RFC 3834).
        "Auto-Submitted": "auto-generated",
    }
    subject = f"{settings.UNO_APP_NAME}: {subject}"
    message = _Message(subject, text, to=[address], headers=usual | (headers or {}))
    message.encoding = _SEVEN_BIT
    with _mail_server() as server:
        try:
            server.send_messages([message])
        except smtplib.SMTPSenderRefused as error:
            raise HeldUp(_reason_of(error)).advising(_CHECK_SENDER) from None
        except Exception as error:
            if _wants_a_login(error):
                raise HeldUp(_reason_of(error)).advising(_CHECK_LOGIN) from None
            raise (TryAgain if _status_of(error) < 500 else NotSent)(_reason_of(error)) from None


def try_out() -> None:
    """Go as far as naming the sender, and send nothing. It raises `HeldUp`."""
    with _mail_server() as server:
        try:
            server.connection.ehlo_or_helo_if_needed()
            status, _ = server.connection.mail(parseaddr(settings.DEFAULT_FROM_EMAIL)[1])
        except OSError as error:
            raise HeldUp(_reason_of(error)).advising(_CHECK_SERVER) from None
    if status != 250:
        raise HeldUp(f"SMTP {status}").advising(_CHECK_SENDER)


@contextmanager
def _mail_server() -> Iterator[Any]:
    """Connect and sign in. What fails here would fail for any mail."""
    server = get_connection()
    try:
        try:
            server.open()
        except Exception as error:
            is_login = isinstance(error, smtplib.SMTPAuthenticationError)
            advice = _CHECK_LOGIN if is_login else _CHECK_SERVER
            raise HeldUp(_reason_of(error)).advising(advice) from None
        yield server
    finally:
        # The mail has gone or failed by now, whatever becomes of the goodbye.
        with suppress(OSError):
            server.close()


def _reason_of(error: Exception) -> str:
    """Never the error's text, which may quote the address."""
    return f"SMTP {status}" if (status := _status_of(error)) else type(error).__name__


def _wants_a_login(error: Exception) -> bool:
    """Notice a server that asks who we are only when it hears whom the mail is for."""
    refusals = error.recipients.values() if isinstance(error, smtplib.SMTPRecipientsRefused) else ()
    return _status_of(error) == 530 or any(_NOT_OUR_RELAY.search(said) for _, said in refusals)


def _status_of(error: Exception) -> int:
    """Give SMTP's reply code, which from 500 up says not to try again (RFC 5321), or else 0."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return min(status for status, _ in error.recipients.values())
    return error.smtp_code if isinstance(error, smtplib.SMTPResponseException) else 0


def log_failure(error: NotSent, again: bool) -> None:
    outcome = "will be tried again" if again else "is given up"
    advice = error.advice or "Check EMAIL_URL."
    logger.error("A mail was not sent (%s), and %s. %s", error, outcome, advice)
