"""Sending the pushes that are due."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

import httpx
from django.conf import settings
from django.db.models import QuerySet

from games.notifications import notices, quiet_hours
from games.notifications.channels import player_urls
from games.notifications.channels.channel import LONGEST_LIFE_SECONDS, LONGEST_SENTENCE, Push
from games.notifications.channels.faults import Faults
from games.notifications.channels.roster import CHANNELS
from games.notifications.inbox import SEND_PUSHES
from games.notifications.models import Delivery, Notice, PushTarget
from games.notifications.news import News, games_waiting_for, names_in, news_of, weight
from games.notifications.shares import Destination, Shares, with_destinations
from games.store.models.counters import add_to_counters
from games.store.snapshots import load
from unoserver.database import clock
from unoserver.outbox import NotSent, Outbox, TryAgain
from unoserver.rest.times import time_json

logger = logging.getLogger(__name__)

_DEFAULT_LIFE = timedelta(days=1)
_MOST_RIVALS = 200


class Pushes(Outbox[Delivery]):
    model = Delivery
    task = SEND_PUSHES
    threads = settings.PUSH_THREADS
    retry_seconds = (10, 60, 300, 1800, 2 * 3600, 6 * 3600, 15 * 3600)
    lease = timedelta(minutes=2)

    def __init__(self) -> None:
        super().__init__()
        self._shares, self._sharing, self._faults = Shares(), threading.RLock(), Faults()

    def sendable(self, now: datetime) -> QuerySet[Delivery]:
        with self._sharing:
            return with_destinations(self.due(now)).exclude(self._shares.used_up())

    @contextmanager
    def claimed(self) -> Iterator[Delivery | None]:
        """Take the longest-due delivery whose shares have room, and count it against them."""
        with self._sharing:
            if delivery := self.claim():
                self._shares.begin(destination := Destination.of(delivery))
        try:
            yield delivery
        finally:
            if delivery:
                with self._sharing:
                    self._shares.end(destination)

    def send(self, row: Delivery) -> None:
        target = PushTarget.objects.filter(pk=row.target_id, dropped_because="").first()
        notice = Notice.objects.filter(pk=row.notice_id).first()
        news = notice and news_of(notice, load(notice.game_id) if notice.game_id else None)
        if not target or not news or not target.wants(news.notice.type):
            return self.postpone(row, None, status="out_of_date")
        # A webhook is read by a program, which wants every notice.
        if target.channel != "webhook" and news.game and _is_outweighed(news, target):
            return self.postpone(row, None, status="merged")
        now = clock.from_ms(news.game.now) if news.game else clock.now()
        quiet_until = quiet_hours.end_after(target.quiet_hours, now)
        if quiet_until and quiet_hours.can_wait(news.until, quiet_until):
            return self.postpone(row, quiet_until)
        self._deliver(_push_of(news, target, now, silent=bool(quiet_until)), target)
        self.stored(row).update(status="delivered", due_at=None, last_error="")
        return None

    def _deliver(self, push: Push, target: PushTarget) -> None:
        try:
            _send(push, target)
        except NotSent as error:
            self._faults.report(target.channel, error)
            if self._faults.is_gone(target.channel, error):
                unchanged = PushTarget.objects.filter(pk=target.pk, address=target.address)
                unchanged.update(dropped_because=str(error))
            raise
        self._faults.delivered(target.channel)

    def failed(self, row: Delivery, error: NotSent, again: bool) -> None:
        self.stored(row).update(last_error=str(error))
        if not again:
            self.stored(row).update(status="failed", due_at=None)
            add_to_counters({"failed deliveries": 1})


PUSHES = Pushes()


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


def _push_of(news: News, target: PushTarget, now: datetime, silent: bool) -> Push:
    notice = news.notice
    life = news.until - now if news.until else _DEFAULT_LIFE
    return Push(
        id=str(notice.pk),
        type=notice.type,
        game=str(notice.game_id or ""),
        seq=notice.seq,
        at=time_json(notice.created_at),
        sentence=_shortened(notices.sentence_of(notice)),
        # Never 0, which Edge's push service refuses.
        seconds_to_live=min(max(1, int(life.total_seconds())), LONGEST_LIFE_SECONDS),
        badge=0 if target.channel == "webhook" else games_waiting_for(notice.player_id),
        names=names_in(news) if target.names else "",
        localized=target.localized,
        silent=silent,
        tournament=str(notice.tournament or ""),
    )


def _shortened(sentence: str) -> str:
    return sentence if len(sentence) <= LONGEST_SENTENCE else f"{sentence[:LONGEST_SENTENCE]}…"


def _send(push: Push, target: PushTarget) -> None:
    try:
        CHANNELS[target.channel].send(push, target.address, target.secret)
    except NotSent:
        raise
    except Exception as error:
        failure = TryAgain(type(error).__name__)
        if not isinstance(error, httpx.TransportError):
            logger.exception("The %s channel is broken. Check its settings.", target.channel)
        elif target.channel not in player_urls.CHANNELS:
            failure.advising("Check its URL, and that this machine can reach it.")
        raise failure from None
