"""The queue of reports, the oldest first."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator

from games.moderation import measures
from games.moderation.admin.buttons import Measure, ModeratingAdmin
from games.moderation.admin.players import players_called
from games.moderation.admin.read_only import link_to
from games.moderation.models import REASONS, Report
from players import names, usernames
from unoserver.refusals import NotAllowed


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("closed", "Closed"), ("any", "Both")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        # Django calls the choice with no value "All".
        unfiltered, *others = super().choices(changelist)
        yield from [{**unfiltered, "display": "Open"}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        if self.value() == "any":
            return queryset
        return queryset.filter(closed_at__isnull=self.value() != "closed")


def _close_one(moderator: str, report: Report, reason: str) -> None:
    if not measures.close_report(moderator, report, reason):
        raise NotAllowed("It has been closed already.")


@admin.register(Report)
class ReportAdmin(ModeratingAdmin):
    list_display = ("name", "reason", "summary", "reported_by", "created_at", "closed_at")
    list_filter = [StateFilter, "reason"]
    lookups = {"state": ("closed", "any"), "reason": REASONS}
    list_select_related = ["player", "reporter"]
    search_fields = ["username"]
    search_help_text = "The whole name, or the id, of the player who was reported."
    ordering = ["created_at"]
    fields = readonly_fields = (
        *("about", "username", "reason", "text", "in_game"),
        *("reported_by", "created_at", "closed_at"),
    )
    actions = ["close"]
    measures = {
        "close": Measure("Close the report", "It leaves the queue, with nothing done.", _close_one)
    }

    def offers(self, name: str, report: Report) -> bool:
        return report.closed_at is None

    def buttons(self, request: HttpRequest, report: Report) -> list[tuple[str, str]]:
        """Offer the measures against its player and its game too, each of which closes it."""
        if not (own := super().buttons(request, report)):
            return []
        others: list[tuple[str, str]] = []
        for row in filter(None, (report.player, report.game)):
            pages: Any = self.admin_site.get_model_admin(type(row))
            others += pages.buttons(request, row)
        return [*((title, f"{address}?report={report.id}") for title, address in others), *own]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Report], search_term: str
    ) -> tuple[QuerySet[Report], bool]:
        if search_term.strip():
            of_nobody = Q(player=None, username__iexact=" ".join(search_term.split()))
            queryset = queryset.filter(Q(player__in=players_called(search_term)) | of_nobody)
        return queryset, False

    @admin.action(description="Close the selected reports", permissions=["moderate"])
    def close(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        moderator = request.user.get_username()
        closed = sum(measures.close_report(moderator, it, "Closed in bulk.") for it in reports)
        messages.success(request, f"Closed, and logged: {closed}.")

    @admin.display(description="Name at the time", ordering="username")
    def name(self, report: Report) -> str:
        return usernames.marked(report.username, bool(report.player and report.player.bot))

    @admin.display(description="Text")
    def summary(self, report: Report) -> str:
        return Truncator(report.text).chars(80)

    @admin.display(description="Player")
    def about(self, report: Report) -> str:
        if report.player:
            return link_to(report.player)
        heir = names.named(report.username)
        return format_html("Deleted. Who has the name now: {}", link_to(heir) if heir else "nobody")

    @admin.display(description="Game")
    def in_game(self, report: Report) -> str:
        return link_to(report.game)

    def reported_by(self, report: Report) -> str:
        return link_to(report.reporter)
