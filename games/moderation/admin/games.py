"""Games, and their history. While one runs, an operator sees no more than a spectator."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Prefetch, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.html import format_html, format_html_join

from games.audit.chain import unsealed
from games.audit.shuffle import commitment_to
from games.engine.narration import narrate
from games.engine.setup import MOST_SEATS
from games.engine.view import view_of
from games.engine.words import UNFINISHED
from games.evidence import devices, records
from games.moderation import measures
from games.moderation.admin.buttons import Measure, ModeratingAdmin
from games.moderation.admin.players import players_called
from games.moderation.admin.read_only import address_of, link_to
from games.store.errors import GameNotOver
from games.store.history import moves_behind
from games.store.models import Game, Seat
from games.store.models.game import STATUSES, VISIBILITIES
from games.store.snapshots import load
from players.models import Player
from unoserver.refusals import NotFound

EVENTS_PER_PAGE = 200
_LONGEST_SEARCH = 100
_NUMBERS = [f"Seat {number}" for number in range(MOST_SEATS)]
_COLUMNS = ("status", "visibility", "seq", "created_at", "due_at", "attempts")


def _players_in(search: str) -> list[QuerySet[Player]]:
    """Read a search as one player, or else as two. A name may have commas of its own."""
    if not (whole := players_called(search)).exists():
        for comma in [at for at, it in enumerate(search[:_LONGEST_SEARCH]) if it == ","]:
            both = [players_called(search[:comma]), players_called(search[comma + 1 :])]
            if all(it.exists() for it in both):
                return both
    return [whole]


@admin.register(Game)
class GameAdmin(ModeratingAdmin):
    list_display = ("id", "players", *_COLUMNS, "record")
    list_filter = ["status", "visibility"]
    lookups = {"status__exact": STATUSES, "visibility__exact": VISIBILITIES}
    search_fields = ["id"]
    search_help_text = (
        "A game's id, or a player's whole name or id. Two, with a comma between, find their games."
    )
    ordering = ["-created_at"]
    fields = readonly_fields = (
        "id",
        *_COLUMNS,
        "record",
        "rules",
        "commitment",
        "revealed_seed",
        "seating",
    )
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
        for players in _players_in(search_term):
            queryset = queryset.filter(seats__player__in=players)
        return queryset, False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        seats = Seat.objects.select_related("player").order_by("number")
        return super().get_queryset(request).prefetch_related(Prefetch("seats", seats))

    def players(self, game: Game) -> str:
        return format_html_join(", ", "{}", ([link_to(it.player)] for it in game.seats.all()))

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
        names, start = records.seat_names(snapshot), records.start_of(snapshot)
        page = Paginator(game.events.order_by("seq"), EVENTS_PER_PAGE).get_page(
            request.GET.get("page")
        )
        moves = moves_behind(snapshot, [event.link for event in page])
        made_on = devices.behind(snapshot, moves.values())
        rows = []
        for event in page:
            shown = unsealed(event.public, event.private) if table.over else event.public
            # Before the deal, a seat's number can pass from one person to another.
            called = names if start and event.seq >= start.seq else _NUMBERS
            sentence = narrate(shown, called, table.rules.scoring)
            move = moves.get(event.seq)
            rows.append((event, move, move and called[move.seat], made_on.get(event.seq), sentence))
        context = {
            **self.admin_site.each_context(request),
            "title": f"History of game {game}",
            "page": page,
            "rows": rows,
            "names": names,
        }
        return TemplateResponse(request, "admin/games/game/events.html", context)
