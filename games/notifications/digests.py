"""Mailing the digests that are due: one mail with all of a player's news that is still true."""

import threading
import time
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet

from games.models import MailSubscription, UnmailedNotice, clock, sql
from games.notifications import digest_mail, quiet_hours, subscriptions
from games.notifications.news import News, news_of
from games.nudges import DIGEST_TASK, queue_task
from games.selectors.snapshots import load_many
from players import letters, mail

# A reminder does not wait for the next digest, but no two mails are closer than this.
LEAST_APART = timedelta(hours=1)
# News that leaves less time than this is not worth a mail.
TIME_TO_ACT = timedelta(minutes=10)
RETRY_SECONDS = (60, 300, 900, 1800, 3600)
_WAIT = timedelta(minutes=sql.MAIL_WAITS_MINUTES)
_LEASE = timedelta(minutes=5)
_MOST_NOTICES = 200
_TASK_SECONDS = 5

# Digests take one of the mail threads, so a password reset never waits behind them.
_sending = threading.Lock()


def queue_what_is_due() -> None:
    if subscriptions.is_on() and _due(clock.now()).exists():
        queue_task(DIGEST_TASK)


def send_what_is_due() -> None:
    """Send digests for a few seconds, unless another thread is doing so."""
    if not subscriptions.is_on() or not _sending.acquire(blocking=False):
        return
    try:
        with letters.mail_thread() as has_one:
            stop_at = time.monotonic() + _TASK_SECONDS
            while has_one and time.monotonic() < stop_at and (subscription := _claim()):
                _attempt(subscription)
    finally:
        _sending.release()


def _due(now: datetime) -> QuerySet[MailSubscription]:
    players = UnmailedNotice.objects.filter(due_at__lte=now).values("notice__player")
    is_free = Q(held_until=None) | Q(held_until__lte=now)
    return MailSubscription.objects.filter(is_free, player__in=players)


@transaction.atomic
def _claim() -> MailSubscription | None:
    now = clock.now()
    unlocked = _due(now).select_related("player").select_for_update(skip_locked=True, of=["self"])
    # In no order, so that the search can stop at the first.
    for subscription in unlocked[:1]:
        MailSubscription.objects.filter(pk=subscription.pk).update(held_until=now + _LEASE)
        return subscription
    return None


def _attempt(subscription: MailSubscription) -> None:
    now, row = clock.now(), MailSubscription.objects.filter(pk=subscription.pk)
    waiting = _news_for(subscription, now)
    times = {news.notice.pk: _time_for(news, subscription, now) for news in waiting}
    if not waiting or min(times.values()) > now:
        later = [UnmailedNotice(notice_id=pk, due_at=at) for pk, at in times.items()]
        UnmailedNotice.objects.bulk_update(later, ["due_at"])
        row.update(held_until=None)
        return
    try:
        mail.send(subscription.player.email, *digest_mail.write(subscription, waiting))
    except Exception as error:
        status, failures = mail.status_of(error), subscription.attempts + 1
        again = status < 500 and failures <= len(RETRY_SECONDS)
        mail.log_failure(error, again)
        row.update(last_error=f"SMTP {status}" if status else type(error).__name__)
        if again:
            wait = timedelta(seconds=RETRY_SECONDS[failures - 1])
            row.update(attempts=failures, held_until=now + wait)
            return
        outcome: dict[str, object] = {"held_until": now + LEAST_APART}
    else:
        outcome = {"held_until": None, "last_sent_at": now, "last_error": ""}
    with transaction.atomic():
        row.update(**outcome, attempts=0)
        UnmailedNotice.objects.filter(pk__in=times).delete()


def _news_for(subscription: MailSubscription, now: datetime) -> list[News]:
    """Read the player's unmailed notices, and forget those that are not worth a mail."""
    unmailed = UnmailedNotice.objects.filter(notice__player=subscription.pk).order_by("due_at")
    notices = [it.notice for it in unmailed.select_related("notice")[:_MOST_NOTICES]]
    is_reachable = subscription.active and subscription.player.email
    wanted = [it for it in notices if is_reachable and not it.read and subscription.wants(it.type)]
    games = {it.game.id: it for it in load_many(list({notice.game_id for notice in wanted}))}
    true = [news_of(it, games[it.game_id]) for it in wanted if it.game_id in games]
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
