"""Reporting a player to the moderators."""

from typing import Annotated, TypedDict

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.once import once
from games.models import Report
from games.models.moderation import REASONS
from games.services.reports import report
from players import limits
from players.authentication import player_of
from unoserver.rest.bodies import Body, Id, Keyword, Text
from unoserver.rest.fields import one_of
from unoserver.rest.schema import IDEMPOTENCY_KEY, operation
from unoserver.rest.times import time_json
from unoserver.rest.typed_answers import Time

REPORTS = limits.Rate("reports", 20, 3600)
REPORTS_BY_ADDRESS = limits.Rate("reports from this address", 200, 3600)


class NewReportSerializer(Body):
    player = Id(help_text="The id of the player to report.")
    game = Id(required=False, help_text="The game in which it happened.")
    reason = Keyword(REASONS)
    text = Text(required=False, allow_blank=True, max_length=2000, help_text="For the moderators.")


class ReportJson(TypedDict):
    id: str
    player: Annotated[str, "The id of the player who was reported."]
    game: str | None
    reason: Annotated[str, one_of(REASONS)]
    text: str
    created_at: Time


def report_json(made: Report) -> ReportJson:
    return {
        "id": str(made.id),
        "player": str(made.player_id),
        "game": str(made.game_id) if made.game_id else None,
        "reason": made.reason,
        "text": made.text,
        "created_at": time_json(made.created_at),
    }


class ReportsView(APIView):
    @operation(
        "reportPlayer",
        "Report a player to the moderators",
        tag="people",
        body=NewReportSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: ReportJson},
    )
    def post(self, request: Request) -> Response:
        """The player is never told who reported them. A report does not block them."""
        player = player_of(request)
        limits.count(REPORTS, player.id)
        limits.count(REPORTS_BY_ADDRESS, limits.address_of(request))

        def act() -> ReportJson:
            return report_json(report(player, **NewReportSerializer.read(request)))

        return Response(once(request, act), 201)
