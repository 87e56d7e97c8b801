"""Reports that outlive an account, and this feature's export, pruning and metrics."""

from datetime import datetime, timedelta
from typing import Annotated, Any, TypedDict, get_args

from django.db.models import QuerySet
from django.dispatch import receiver
from prometheus_client import Gauge

from games.moderation.models import Action, ModeratorAction, Report
from games.moderation.reports import ReportJson, open_reports, report_json
from players import exporting
from players.accounts import account_closing
from players.models import Player, Token
from unoserver import pruning
from unoserver.database.clock import Now
from unoserver.metrics import REGISTRY
from unoserver.reading import Time, one_of
from unoserver.rest.times import time_json

OPEN_REPORTS_OUTLAST = timedelta(days=90)


@receiver(account_closing)
def keep_open_reports(player: Player, **_: object) -> None:
    """Delete the closed reports about a player. Leaving must not be a way to clear the others."""
    Report.objects.filter(player=player, closed_at__isnull=False).delete()
    Report.objects.filter(player=player).update(kept_until=Now() + OPEN_REPORTS_OUTLAST)


@pruning.old_rows
def reports_of_nobody(now: datetime) -> list[QuerySet[Any]]:
    return [Report.objects.filter(player=None).exclude(kept_until__gt=now, closed_at=None)]


Gauge("uno_open_reports", "Reports that wait for a moderator.", registry=REGISTRY).set_function(
    lambda: open_reports().count()
)


class ComplaintJson(TypedDict):
    """A report about me, without whatever would tell who made it."""

    reason: str
    day: str
    closed: bool


class SanctionJson(TypedDict):
    action: Annotated[str, one_of(get_args(Action))]
    at: Time
    change: str
    reason: str


class ModerationExport(TypedDict):
    reports_made: list[ReportJson]
    reports_about_me: list[ComplaintJson]
    moderation: Annotated[list[SanctionJson], "What moderators have done about me."]


@exporting.part(ModerationExport)
def export(device: Token) -> ModerationExport:
    player, reports = device.player, Report.objects.order_by("created_at")
    # A note on closing a report is about the reporter too.
    measures = ModeratorAction.objects.filter(player=player).exclude(action="close_report")
    return {
        "reports_made": [report_json(it) for it in reports.filter(reporter=player)],
        "reports_about_me": [
            {"reason": it.reason, "day": f"{it.created_at:%Y-%m-%d}", "closed": bool(it.closed_at)}
            for it in reports.filter(player=player)
        ],
        "moderation": [
            {"action": it.action, "at": time_json(it.at), "change": it.change, "reason": it.reason}
            for it in measures.order_by("pk")
        ],
    }
