from typing import Annotated, TypedDict, get_args

from games.moderation.models import Action, ModeratorAction, Report
from games.moderation.reports import ReportJson, report_json
from players import exporting
from players.models import Token
from unoserver.reading import Time, one_of
from unoserver.rest.times import time_json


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
