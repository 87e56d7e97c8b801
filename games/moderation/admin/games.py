"""Games, and their history. While one runs, an operator sees no more than a spectator."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.html import format_html

from games.audit.chain import unsealed
from games.audit.shuffle import commitment_to
from games.engine.narration import narrate
from games.engine.view import view_of
from games.engine.words import UNFINISHED
from games.evidence import records
from games.moderation import measures
from games.moderation.admin.buttons import Measure, ModeratingAdmin
from games.moderation.admin.players import players_called
from games.moderation.admin.read_only import address_of
from games.store.errors import GameNotOver
from games.store.history import moves_behind
from games.store.models import Game
from games.store.models.game import STATUSES, VISIBILITIES
from games.store.snapshots import load
from unoserver.refusals import NotFound

EVENTS_PER_PAGE = 200
_COLUMNS = ("id", "status", "visibility", "seq", "created_at", "due_at", "attempts")


@admin.register(Game)
class GameAdmin(ModeratingAdmin):
    list_display = (*_COLUMNS, "record")
    list_filter = ["status", "visibility"]
    lookups = {"status__exact": STATUSES, "visibility__exact": VISIBILITIES}
    search_fields = ["id"]
    search_help_text = "A player's whole name or id, or a game's id."
    ordering = ["-created_at"]
    fields = readonly_fields = (*list_display, "rules", "commitment", "revealed_seed", "seating")
    measures = {
        "end": Measure(
            "End the game",
            "Nobody wins, and no rating changes. Its record says that a moderator ended it.",
            measures.end_game,
        )
    }

    def offers(self, name: str, game: Game) -> bool:
        return game.status in UNFINISHED

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not search_term.strip():
            return queryset, False
        with suppress(ValueError):
            if (by_id := queryset.filter(pk=UUID(search_term.strip()))).exists():
                return by_id, False
        return queryset.filter(seats__player__in=players_called(search_term)), False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.record_view)
        return [path("<uuid:pk>/record/", view, name="games_game_record"), *super().get_urls()]

    def record(self, game: Game) -> str:
        if game.status in UNFINISHED:
            return "-"
        return format_html('<a href="{}">Download</a>', address_of(game, "record"))

    def record_view(self, request: HttpRequest, pk: UUID) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        try:
            record = records.record(load(pk))
        except (NotFound, GameNotOver):
            raise Http404 from None
        headers = {"Content-Disposition": f'attachment; filename="{pk}.json"'}
        return JsonResponse(record, headers=headers)

    def commitment(self, game: Game) -> str:
        return commitment_to(bytes(game.seed))

    @admin.display(description="Seed")
    def revealed_seed(self, game: Game) -> str:
        snapshot = load(game.id)
        return snapshot.seed.hex() if snapshot.table.over else "Hidden until the game is over."

    @admin.display(description="Seats")
    def seating(self, game: Game) -> str:
        snapshot = load(game.id)
        table = snapshot.table
        seats = [
            {
                **seat._asdict(),
                "person": snapshot.people.get(number),
                "hand": " ".join(table.seats[number].hand) if table.over else "hidden",
            }
            for number, seat in enumerate(view_of(table, None).seats)
        ]
        page = render_to_string("admin/games/game/seats.html", {"seats": seats})
        # The admin turns a value's line breaks into <br>.
        return type(page)(page.replace("\n", ""))

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        """Show the game's own history, in place of the admin's empty log of edits."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (game := self.get_object(request, object_id)) is None:
            raise Http404
        snapshot = load(game.id)
        table = snapshot.table
        names = [f"Seat {number}" for number in range(len(table.seats))]
        page = Paginator(game.events.order_by("seq"), EVENTS_PER_PAGE).get_page(
            request.GET.get("page")
        )
        moves = moves_behind(snapshot, [event.link for event in page])
        rows = []
        for event in page:
            shown = unsealed(event.public, event.private) if table.over else event.public
            rows.append(
                (event.link, moves.get(event.seq), narrate(shown, names, table.rules.scoring))
            )
        context = {
            **self.admin_site.each_context(request),
            "title": f"History of game {game}",
            "page": page,
            "rows": rows,
        }
        return TemplateResponse(request, "admin/games/game/events.html", context)
