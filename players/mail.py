"""Handing a mail to the operator's SMTP server. Only a worker does, since it may be slow."""

import logging
import smtplib
from email.charset import QP, Charset
from email.utils import make_msgid, parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage

from unoserver.outbox import NotSent, TryAgain
from unoserver.refusals import Invalid

logger = logging.getLogger(__name__)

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
    try:
        message.send()
    except Exception as error:
        # Never the error's text, which may quote the address.
        status = _status_of(error)
        reason = f"SMTP {status}" if status else type(error).__name__
        raise (TryAgain if status < 500 else NotSent)(reason) from None


def _status_of(error: Exception) -> int:
    """Give SMTP's reply code, which from 500 up says not to try again (RFC 5321), or else 0."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return min(status for status, _ in error.recipients.values())
    return error.smtp_code if isinstance(error, smtplib.SMTPResponseException) else 0


def log_failure(error: NotSent, again: bool) -> None:
    outcome = "will be tried again" if again else "is given up"
    logger.error("A mail was not sent (%s), and %s. Check EMAIL_URL.", error, outcome)
