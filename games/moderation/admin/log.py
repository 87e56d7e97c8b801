"""The log of what moderators have done."""

from typing import get_args

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.moderation.admin.players import players_called
from games.moderation.admin.read_only import ReadOnlyAdmin, link_to
from games.moderation.models import Action, ModeratorAction


@admin.register(ModeratorAction)
class LogAdmin(ReadOnlyAdmin):
    list_display = ("at", "moderator", "action", "about", "change", "reason")
    list_display_links = None
    list_filter = ["action"]
    lookups = {"action": get_args(Action)}
    list_select_related = ["player", "game"]
    search_fields = ["player__username"]
    search_help_text = "A player's whole name, or their id."
    ordering = ["-id"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[ModeratorAction], search_term: str
    ) -> tuple[QuerySet[ModeratorAction], bool]:
        if search_term.strip():
            queryset = queryset.filter(player__in=players_called(search_term))
        return queryset, False

    def about(self, entry: ModeratorAction) -> str:
        return link_to(entry.player or entry.game)
