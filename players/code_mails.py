"""Mailing an account's codes and alerts. They wait in the database, so that none is lost."""

from django.conf import settings
from django.db import transaction

from players import alerts, codes, mail, start_over
from players.models import CodeMail, Player
from unoserver.outbox import NotSent, Outbox
from unoserver.tasks import Task


class CodeMails(Outbox[CodeMail]):
    model = CodeMail
    task = Task("players.send_mail", "mail")
    threads = settings.MAIL_THREADS - 1
    retry_seconds = (10, 60, 300, 900)

    def is_on(self) -> bool:
        return mail.is_on()

    def send(self, row: CodeMail) -> None:
        for address, subject, text in _write(row):
            mail.send(address, subject, text)
        self.stored(row).delete()

    def failed(self, row: CodeMail, error: NotSent, again: bool) -> None:
        mail.log_failure(error, again)
        if not again:
            self.stored(row).delete()


CODE_MAILS = CodeMails()


@transaction.atomic
def _write(waiting: CodeMail) -> list[tuple[str, str, str]]:
    """Make the codes, for whoever has this address now, and the mails that hold them."""
    players = Player.objects.select_for_update(no_key=True).order_by("pk")
    if waiting.purpose == "reset":
        return [_reset(it) for it in players.filter(email__iexact=waiting.address)]
    if waiting.purpose in alerts.SENTENCES:
        return [_alert(it, waiting) for it in players.filter(pk=str(waiting.player_id))]
    asking = players.filter(pk=str(waiting.player_id), unconfirmed_email=waiting.address)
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


def _alert(player: Player, waiting: CodeMail) -> tuple[str, str, str]:
    what = alerts.SENTENCES[waiting.purpose].format(player.username)
    if waiting.purpose != "start_over":
        advice = "If it was not you, sign in, sign your other devices out, and check your ways in."
        text = _paragraphs(what, advice, mail.link_to("/account"))
        return waiting.address, "a way into your account has changed", text
    code = codes.issue(player, "start_over")
    text = _paragraphs(
        what,
        f"{start_over.WAIT.days} days after that, it can replace your ways in with no proof.",
        "If it was not you, cancel it with this code, or by signing in. Then sign that device out.",
        code,
        mail.link_to(f"/cancel-start-over?code={code}"),
    )
    return waiting.address, "a device has asked to start over", text


def _paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"
