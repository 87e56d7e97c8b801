"""A read-only look at games. While one runs, an operator sees no more than a spectator."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.template.response import TemplateResponse

from games.audit.chain import unsealed
from games.audit.shuffle import commitment_to
from games.engine.narration import narrate
from games.engine.view import view_of
from games.models import Game
from games.selectors.history import moves_behind
from games.selectors.snapshots import load

EVENTS_PER_PAGE = 200
_COLUMNS = ("id", "status", "visibility", "seq", "created_at", "due_at", "attempts")


@admin.register(Game)
class GameAdmin(admin.ModelAdmin):
    list_display = _COLUMNS
    list_filter = ["status", "visibility"]
    search_fields = ["=id", "=seats__player__username"]
    ordering = ["-created_at"]
    show_full_result_count = False
    fields = readonly_fields = (*_COLUMNS, "rules", "commitment", "revealed_seed", "seating")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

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
        """The game's own history, in place of the admin's log of edits, which stays empty."""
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
            rows.append((event.link, moves.get(event.seq), narrate(shown, names)))
        context = {
            **self.admin_site.each_context(request),
            "title": f"History of game {game}",
            "page": page,
            "rows": rows,
        }
        return TemplateResponse(request, "admin/games/game/events.html", context)
