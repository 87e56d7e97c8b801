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

from games.audit.chain import timestamp
from games.engine.table import SECOND
from games.models import Delivery, Notice, PushTarget, clock, counters
from games.notifications import notices
from games.notifications.channel import AddressGone, NotDelivered, Push, TryAgain
from games.notifications.channels import CHANNELS
from games.notifications.shares import Route, Shares, with_routes
from games.nudges import nudge_pushes
from games.selectors.lists import open_invitations
from games.selectors.snapshots import load
from players.models import Player

logger = logging.getLogger(__name__)

SENDERS = settings.PUSH_THREADS
RETRY_SECONDS = (10, 60, 300, 1800, 2 * 3600, 6 * 3600, 15 * 3600)
_LEASE = timedelta(minutes=2)
_DEFAULT_LIFE_SECONDS = 24 * 3600
_TASK_SECONDS = 5

_senders = threading.BoundedSemaphore(SENDERS)
_shares = Shares()
_sharing = threading.Lock()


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
    push = notice and _push_for(notice)
    if not target or not push:
        row.update(status="out_of_date", due_at=None, attempts=delivery.attempts - 1)
        return
    try:
        _send(push, target)
    except NotDelivered as error:
        if isinstance(error, AddressGone):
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
        row.update(status="delivered", due_at=None, last_error="")


def _send(push: Push, target: PushTarget) -> None:
    try:
        CHANNELS[target.channel].send(push, target.address, target.secret)
    except NotDelivered:
        raise
    except Exception as error:
        if not isinstance(error, httpx.TransportError):
            logger.exception("The %s channel is broken. Check its settings.", target.channel)
        raise TryAgain(type(error).__name__) from None


def _push_for(notice: Notice) -> Push | None:
    """None if the player has read the notice, or it is no longer true."""
    game = load(notice.game_id)
    seat = game.seat_of_id(notice.player_id)
    until = notices.true_until(notice, game.table)
    life = (until - game.now) // SECOND if until else _DEFAULT_LIFE_SECONDS
    if notice.read or life < 0 or not notices.still_true(notice, game.table, seat):
        return None
    invited = open_invitations(Player(pk=notice.player_id)).filter(pk=notice.game_id)
    if notice.type == "invited" and not invited.exists():
        return None
    at, sentence = timestamp(clock.to_ms(notice.created_at)), notices.SENTENCES[notice.type]
    return Push(str(notice.pk), notice.type, str(notice.game_id), notice.seq, at, sentence, life)
