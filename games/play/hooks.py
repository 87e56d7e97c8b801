"""Waking a worker after a person's move, and this feature's export and pruning."""

from datetime import datetime, timedelta
from functools import partial
from typing import Any, TypedDict

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver

from games.play import vacations  # noqa: F401 (it declares an errand)
from games.play.due.tasks import REPLY_TASK
from games.play.models import Outage, Stall
from games.store.signals import move_due
from games.store.snapshots import Snapshot
from players import exporting
from players.models import Token
from unoserver import pruning
from unoserver.reading import Time
from unoserver.rest.times import time_json

# Longer than any turn can be, with a whole year's vacation in it.
OUTAGES_LAST = timedelta(days=800)


@receiver(move_due)
def queue_reply(game: Snapshot, **_: object) -> None:
    transaction.on_commit(partial(REPLY_TASK.nudge, str(game.id)))


class PastVacationJson(TypedDict):
    starts_at: Time
    ends_at: Time


class VacationsExport(TypedDict):
    vacations: list[PastVacationJson]


@exporting.part(VacationsExport)
def export(device: Token) -> VacationsExport:
    taken = device.player.vacations.order_by("starts_at")
    return {
        "vacations": [
            {"starts_at": time_json(it.starts_at), "ends_at": time_json(it.ends_at)} for it in taken
        ]
    }


@pruning.old_rows
def old_outages(now: datetime) -> list[QuerySet[Any]]:
    return [span.objects.filter(ended_at__lt=now - OUTAGES_LAST) for span in (Outage, Stall)]
