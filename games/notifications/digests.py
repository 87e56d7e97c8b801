"""Mailing the digests that are due: one mail with all of a player's news that is still true."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet

from games.notifications import digest_mail, quiet_hours, subscriptions
from games.notifications.inbox import MAIL_WAITS_MINUTES
from games.notifications.models import MailSubscription, UnmailedNotice
from games.notifications.news import News, news_of
from games.store.snapshots import load_many
from players import mail
from unoserver.database import clock
from unoserver.outbox import NotSent, Outbox
from unoserver.scheduler import Waiting
from unoserver.tasks import Task

# A reminder does not wait for the next digest, but no two mails are closer than this.
LEAST_APART = timedelta(hours=1)
# News that leaves less time than this is not worth a mail.
TIME_TO_ACT = timedelta(minutes=10)
_WAIT = timedelta(minutes=MAIL_WAITS_MINUTES)
_MOST_NOTICES = 200


class Digests(Outbox[MailSubscription]):
    model = MailSubscription
    task = Task("games.send_digests", "mail")
    threads = 1
    retry_seconds = (60, 300, 900, 1800, 3600)
    time_column = "held_until"

    def is_on(self) -> bool:
        return subscriptions.is_on()

    def waiting(self) -> Waiting:
        return Waiting(UnmailedNotice.objects.all(), until="due_at")

    def due(self, now: datetime) -> QuerySet[MailSubscription]:
        players = UnmailedNotice.objects.filter(due_at__lte=now).values("notice__player")
        is_free = Q(held_until=None) | Q(held_until__lte=now)
        # In no order, so that the search can stop at the first.
        return MailSubscription.objects.filter(is_free, player__in=players).select_related("player")

    def send(self, row: MailSubscription) -> None:
        now = clock.now()
        waiting = _news_for(row, now)
        times = {news.notice.pk: _time_for(news, row, now) for news in waiting}
        if not waiting or min(times.values()) > now:
            later = [UnmailedNotice(notice_id=pk, due_at=at) for pk, at in times.items()]
            UnmailedNotice.objects.bulk_update(later, ["due_at"])
            self.postpone(row, None)
            return
        mail.send(row.player.email, *digest_mail.write(row, waiting))
        with transaction.atomic():
            self.stored(row).update(held_until=None, attempts=0, last_sent_at=now, last_error="")
            UnmailedNotice.objects.filter(pk__in=times).delete()

    @transaction.atomic
    def failed(self, row: MailSubscription, error: NotSent, again: bool) -> None:
        mail.log_failure(error, again)
        self.stored(row).update(last_error=str(error))
        if not again:
            self.stored(row).update(held_until=clock.now() + LEAST_APART, attempts=0)
            UnmailedNotice.objects.filter(notice__player=row.pk).delete()


DIGESTS = Digests()


def _news_for(subscription: MailSubscription, now: datetime) -> list[News]:
    """Read the player's unmailed notices, and forget those that are not worth a mail."""
    unmailed = UnmailedNotice.objects.filter(notice__player=subscription.pk).order_by("due_at")
    notices = [it.notice for it in unmailed.select_related("notice")[:_MOST_NOTICES]]
    is_reachable = subscription.active and subscription.player.email
    wanted = [it for it in notices if is_reachable and not it.read and subscription.wants(it.type)]
    games = {it.id: it for it in load_many(list({it.game_id for it in wanted if it.game_id}))}
    true = [news_of(it, games.get(it.game_id) if it.game_id else None) for it in wanted]
    worth = [it for it in true if it and (it.until is None or it.until - now >= TIME_TO_ACT)]
    stale = {notice.pk for notice in notices} - {news.notice.pk for news in worth}
    UnmailedNotice.objects.filter(pk__in=stale).delete()
    return worth


def _time_for(news: News, subscription: MailSubscription, now: datetime) -> datetime:
    """Say when this news calls for a mail. It goes sooner with any mail that other news sends."""
    is_reminder = news.notice.type == "deadline_near"
    apart = LEAST_APART if is_reminder else timedelta(hours=subscription.hours_apart)
    moment = max(now, news.notice.created_at + _WAIT)
    if subscription.last_sent_at:
        moment = max(moment, subscription.last_sent_at + apart)
    quiet_until = quiet_hours.end_after(subscription.quiet_hours, moment)
    return quiet_until if quiet_until and quiet_hours.can_wait(news.until, quiet_until) else moment
