"""Mailing each moderator, at most once a day, while reports are open."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Exists, QuerySet

from games.moderation.models import QueueMail
from games.moderation.reports import open_reports
from players import mail
from unoserver.database import clock
from unoserver.outbox import NotSent, Outbox
from unoserver.scheduler import Waiting
from unoserver.tasks import Task

APART = timedelta(days=1)
_LOOK_SECONDS = 60.0


def _moderators() -> QuerySet[User]:
    return User.objects.with_perm("games.change_report").filter(is_staff=True).exclude(email="")


class QueueMails(Outbox[QueueMail]):
    model = QueueMail
    task = Task("games.mail_moderators", "mail")
    threads = 1
    retry_seconds = (300, 3600)

    def is_on(self) -> bool:
        return mail.is_on()

    def waiting(self) -> Waiting:
        return Waiting(open_reports(), until="created_at")

    def queue_if_due(self) -> float:
        if self.is_on() and open_reports().exists():
            rows = [QueueMail(moderator=it) for it in _moderators()]
            QueueMail.objects.bulk_create(rows, ignore_conflicts=True)
            super().queue_if_due()
        return _LOOK_SECONDS

    def due(self, now: datetime) -> QuerySet[QueueMail]:
        return super().due(now).filter(Exists(open_reports()), moderator__in=_moderators())

    def send(self, row: QueueMail) -> None:
        # It names nobody, since mail is less private than the admin.
        count = open_reports().count()
        waiting = "a report is open" if count == 1 else f"{count} reports are open"
        text = f"As a moderator, you are mailed once a day while reports wait. Now {waiting}.\n"
        if settings.UNO_PUBLIC_URL:
            text += f"\n{settings.UNO_PUBLIC_URL}/admin/games/report/\n"
        mail.send(row.moderator.email, waiting, text)
        self._wait_a_day(row)

    def failed(self, row: QueueMail, error: NotSent, again: bool) -> None:
        mail.log_failure(error, again)
        if not again:
            self._wait_a_day(row)

    def _wait_a_day(self, row: QueueMail) -> None:
        self.stored(row).update(due_at=clock.now() + APART, attempts=0)


QUEUE_MAILS = QueueMails()
