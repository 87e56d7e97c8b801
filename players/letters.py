"""Sending the mails that hold codes. They wait in the database, so that none is lost."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from players import codes, mail
from players.models import NOW, Letter, Player
from unoserver.celery import app

MAIL_TASK = "players.send_mail"
RETRY_SECONDS = (10, 60, 300, 900)
_LEASE = timedelta(minutes=5)
_MOST_A_TASK = 50

_senders = threading.BoundedSemaphore(settings.MAIL_THREADS)


def queue_what_is_due() -> None:
    if mail.is_on():
        for _ in _due().values_list("pk")[: settings.MAIL_THREADS]:
            app.send_task(MAIL_TASK, queue="mail", ignore_result=True)


@contextmanager
def mail_thread() -> Iterator[bool]:
    """Count this thread as one of mail's, if one is free. So a slow server holds up no game."""
    has_one = _senders.acquire(blocking=False)
    try:
        yield has_one
    finally:
        if has_one:
            _senders.release()


def send_what_is_due() -> None:
    """Send a batch, unless every sender is busy."""
    with mail_thread() as has_one:
        for _ in range(_MOST_A_TASK if has_one and mail.is_on() else 0):
            if (letter := _claim()) is None:
                return
            _attempt(letter)


def _due() -> QuerySet[Letter]:
    return Letter.objects.filter(due_at__lte=NOW).order_by("due_at", "pk")


@transaction.atomic
def _claim() -> Letter | None:
    if letter := _due().select_for_update(skip_locked=True).first():
        letter.attempts += 1
        Letter.objects.filter(pk=letter.pk).update(due_at=NOW + _LEASE, attempts=letter.attempts)
    return letter


def _attempt(letter: Letter) -> None:
    row = Letter.objects.filter(pk=letter.pk)
    try:
        for address, subject, text in _write(letter):
            mail.send(address, subject, text)
    except Exception as error:
        again = mail.status_of(error) < 500 and letter.attempts <= len(RETRY_SECONDS)
        mail.log_failure(error, again)
        if again:
            row.update(due_at=NOW + timedelta(seconds=RETRY_SECONDS[letter.attempts - 1]))
            return
    row.delete()


@transaction.atomic
def _write(letter: Letter) -> list[tuple[str, str, str]]:
    """Make the codes, for whoever has this address now, and the mails that hold them."""
    players = Player.objects.select_for_update(no_key=True).order_by("pk")
    if letter.purpose == "reset":
        return [_reset(it) for it in players.filter(email__iexact=letter.address)]
    asking = players.filter(pk=str(letter.player_id), unconfirmed_email=letter.address)
    return [_confirmation(it) for it in asking]


def _reset(player: Player) -> tuple[str, str, str]:
    code, minutes = codes.issue(player, "reset"), codes.LIFE["reset"].seconds // 60
    text = _paragraphs(
        f"Someone asked to reset the password of your account, {player.username}.",
        f"This code signs you in and lets you set a new one. It works once, for {minutes} minutes.",
        code,
        mail.link_to(f"/recover?code={code}"),
        "If it was not you, do nothing, and give the code to nobody.",
    )
    return player.email, "reset your password", text


def _confirmation(player: Player) -> tuple[str, str, str]:
    # It does not name the player, or anyone could have words of their choice mailed to anyone.
    code = codes.issue(player, "confirmation")
    text = _paragraphs(
        "Someone asked to add this address to their account.",
        "If it was you, confirm it with this code. It works for a day.",
        code,
        mail.link_to(f"/confirm-email?code={code}"),
        "If it was not you, do nothing, and the address will not be used.",
    )
    return player.unconfirmed_email, "confirm your email address", text


def _paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"
