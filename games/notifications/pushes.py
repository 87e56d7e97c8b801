"""Sending the pushes that are due."""

import logging
import random
import threading
import time
from datetime import datetime, timedelta

import httpx
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from games.models import Delivery, Notice, PushTarget, clock, counters
from games.notifications import notices, player_urls, quiet_hours
from games.notifications.channel import LONGEST_LIFE_SECONDS, NotDelivered, Push, TryAgain
from games.notifications.channels import CHANNELS
from games.notifications.faults import Faults
from games.notifications.news import News, games_waiting_for, names_in, news_of, weight
from games.notifications.shares import Route, Shares, with_routes
from games.nudges import nudge_pushes
from games.selectors.snapshots import load
from unoserver.rest.times import time_json

logger = logging.getLogger(__name__)

SENDERS = settings.PUSH_THREADS
RETRY_SECONDS = (10, 60, 300, 1800, 2 * 3600, 6 * 3600, 15 * 3600)
_LEASE = timedelta(minutes=2)
_DEFAULT_LIFE = timedelta(days=1)
_MOST_RIVALS = 200
_TASK_SECONDS = 5

_senders = threading.BoundedSemaphore(SENDERS)
_shares = Shares()
_sharing = threading.Lock()
_faults = Faults()


def send_what_is_due() -> None:
    """Send pushes for a few seconds, or until none is both due and within its share.

    With every sender busy it returns at once. They come to the rest, and no game is held up.
    """
    if not _senders.acquire(blocking=False):
        return
    try:
        stop_at, called_for_help = time.monotonic() + _TASK_SECONDS, False
        while time.monotonic() < stop_at:
            if (claim := _claim()) is None:
                return
            try:
                # One task is enough to start with, because each that finds more work queues one.
                if not called_for_help and (called_for_help := _has_more_to_send()):
                    nudge_pushes()
                _attempt(claim[0])
            finally:
                with _sharing:
                    _shares.end(claim[1])
    finally:
        _senders.release()
    nudge_pushes()


def _claim() -> tuple[Delivery, Route] | None:
    """Take the longest-due delivery whose shares have room, and count it against them."""
    with _sharing:
        with transaction.atomic():
            now = clock.now()
            unlocked = _sendable(now).select_for_update(skip_locked=True, of=["self"])
            if (delivery := unlocked.order_by("due_at").first()) is None:
                return None
            delivery.due_at, delivery.attempts = now + _LEASE, delivery.attempts + 1
            delivery.save(update_fields=["due_at", "attempts"])
        route = Route(*(getattr(delivery, name) for name in Route._fields))
        _shares.begin(route)
        return delivery, route


def _has_more_to_send() -> bool:
    with _sharing:
        return _sendable(clock.now()).exists()


def _sendable(now: datetime) -> QuerySet[Delivery]:
    return with_routes(Delivery.objects.filter(due_at__lte=now)).exclude(_shares.used_up())


def _attempt(delivery: Delivery) -> None:
    row = Delivery.objects.filter(pk=delivery.pk)
    target = PushTarget.objects.filter(pk=delivery.target_id, dropped_because="").first()
    notice = Notice.objects.filter(pk=delivery.notice_id).first()
    news = notice and news_of(notice, load(notice.game_id))
    untried = delivery.attempts - 1
    if not target or not news or not target.wants(news.notice.type):
        row.update(status="out_of_date", due_at=None, attempts=untried)
        return
    # A webhook is read by a program, which wants every notice.
    if target.channel != "webhook" and _is_outweighed(news, target):
        row.update(status="merged", due_at=None, attempts=untried)
        return
    quiet_until = quiet_hours.end_after(target.quiet_hours, clock.from_ms(news.game.now))
    if quiet_until and quiet_hours.can_wait(news.until, quiet_until):
        row.update(due_at=quiet_until, attempts=untried)
    else:
        _deliver(delivery, _push_of(news, target, silent=bool(quiet_until)), target)


def _is_outweighed(news: News, target: PushTarget) -> bool:
    """Say whether weightier news of the game, from this move or a later one, goes instead."""
    notice = news.notice
    latest = Notice.objects.filter(player=notice.player_id).order_by("-pk")[:_MOST_RIVALS]
    rivals = target.deliveries.select_related("notice").filter(
        notice__in=latest.values("pk"),
        status__in=["pending", "delivered"],
        notice__game=notice.game_id,
        notice__seq__gte=notice.seq,
        notice__created_at__gte=notice.created_at,
    )
    return any(
        rival.status == "delivered" or news_of(rival.notice, news.game)
        for rival in rivals
        if weight(rival.notice) > weight(notice) and target.wants(rival.notice.type)
    )


def _push_of(news: News, target: PushTarget, silent: bool) -> Push:
    notice = news.notice
    life = news.until - clock.from_ms(news.game.now) if news.until else _DEFAULT_LIFE
    return Push(
        id=str(notice.pk),
        type=notice.type,
        game=str(notice.game_id),
        seq=notice.seq,
        at=time_json(notice.created_at),
        sentence=notices.SENTENCES[notice.type],
        seconds_to_live=min(int(life.total_seconds()), LONGEST_LIFE_SECONDS),
        badge=0 if target.channel == "webhook" else games_waiting_for(notice.player_id),
        names=names_in(news) if target.names else "",
        localized=target.localized,
        silent=silent,
    )


def _deliver(delivery: Delivery, push: Push, target: PushTarget) -> None:
    row = Delivery.objects.filter(pk=delivery.pk)
    try:
        _send(push, target)
    except NotDelivered as error:
        _faults.report(target.channel, error)
        if _faults.is_gone(target.channel, error):
            unchanged = PushTarget.objects.filter(pk=target.pk, address=target.address)
            unchanged.update(dropped_because=str(error))
        if isinstance(error, TryAgain) and delivery.attempts <= len(RETRY_SECONDS):
            wait = max(RETRY_SECONDS[delivery.attempts - 1], error.not_within)
            # Spread out, or a receiver that comes back is met by all its retries at once.
            again = clock.now() + timedelta(seconds=wait * random.uniform(1, 1.2))
            row.update(due_at=again, last_error=str(error))
        else:
            row.update(status="failed", due_at=None, last_error=str(error))
            counters.delivery_failed()
    else:
        _faults.delivered(target.channel)
        row.update(status="delivered", due_at=None, last_error="")


def _send(push: Push, target: PushTarget) -> None:
    try:
        CHANNELS[target.channel].send(push, target.address, target.secret)
    except NotDelivered:
        raise
    except Exception as error:
        failure = TryAgain(type(error).__name__)
        if not isinstance(error, httpx.TransportError):
            logger.exception("The %s channel is broken. Check its settings.", target.channel)
        elif target.channel not in player_urls.CHANNELS:
            failure.advising("Check its URL, and that this machine can reach it.")
        raise failure from None
