"""Deleting the guests who never sat at a table, if the operator has asked for that."""

from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from games.notifications.models import Notice
from games.store.models import Game, IdempotencyKey, Seat
from players.deletion import delete_account
from players.models import Code, Identity, Player

# The scheduler fires no timer meanwhile, so one call does little.
_LOOKED_AT = 2000
_DELETED = 10
_FIRST = UUID(int=0)


class IdleGuests:
    """Goes round all the accounts in the order of their ids, so it needs no index of its own."""

    def __init__(self) -> None:
        self._after = _FIRST

    def prune(self, now: datetime) -> bool:
        """Delete a few of the idle guests among the next accounts. True if there may be more."""
        if not settings.UNO_PRUNE_GUESTS_DAYS:
            return False
        idle = _idle_since(now - timedelta(days=settings.UNO_PRUNE_GUESTS_DAYS))
        ids = Player.objects.filter(pk__gt=self._after).order_by("pk").values_list("pk", flat=True)
        page = list(ids[:_LOOKED_AT])
        found = list(
            idle.filter(pk__in=page).order_by("pk").values_list("pk", flat=True)[:_DELETED]
        )
        if more := len(found) == _DELETED:
            self._after = found[-1]
        else:
            self._after = page[-1] if len(page) == _LOOKED_AT else _FIRST
        for player_id in found:
            _delete_if_still(idle, player_id)
        return more


def _idle_since(since: datetime) -> QuerySet[Player]:
    """Find the guests with no game, and no notice or idempotency key from after `since`."""
    theirs, recent = {"player": OuterRef("pk")}, {"created_at__gte": since}
    return Player.objects.filter(
        ~Exists(Seat.objects.filter(**theirs)),
        ~Exists(Game.objects.filter(organiser=OuterRef("pk"))),
        ~Exists(IdempotencyKey.objects.filter(**theirs, **recent)),
        ~Exists(Notice.objects.filter(**theirs, **recent)),
        # Whoever has set up a way back in means to come back.
        ~Exists(Code.objects.filter(**theirs)),
        ~Exists(Identity.objects.filter(**theirs)),
        email="",
        password_hash="",
        # A tournament may be months in coming.
        entries=None,
        tournaments=None,
        created_at__lt=since,
    )


@transaction.atomic
def _delete_if_still(idle: QuerySet[Player], player_id: UUID) -> None:
    # Sitting down takes this lock too. Only a later statement sees a seat taken just before it.
    locked = Player.objects.filter(pk=player_id).select_for_update(skip_locked=True).first()
    if locked and idle.filter(pk=player_id).exists():
        delete_account(locked)
