"""Finding a player, and what a moderator can do about them."""

from contextlib import suppress
from uuid import UUID

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join

from games.moderation import measures
from games.moderation.admin.buttons import Measure, ModeratingAdmin, ReasonForm
from games.moderation.models import ModeratorAction, Report
from games.results.models import Rating
from players import names, sanctions, usernames
from players.models import Player


class BanForm(ReasonForm):
    days = forms.IntegerField(min_value=1, max_value=36500, initial=7)


class RenameForm(ReasonForm):
    username = forms.CharField(
        label="New name", required=False, help_text="Leave it empty for a name like a guest's."
    )


def players_called(typed: str, *, in_part: bool = False) -> QuerySet[Player]:
    """Find players by id or by name. Django's own search would split a name at its spaces."""
    with suppress(ValueError):
        if (by_id := Player.objects.filter(pk=UUID(typed.strip()))).exists():
            return by_id
    name = " ".join(typed.split())
    found = Q(pk=whole.pk) if (whole := names.named(name)) else Q(pk=None)
    if in_part:
        found |= Q(folded_username__contains=usernames.folded(name))
    return Player.objects.filter(found)


@admin.register(Player)
class PlayerAdmin(ModeratingAdmin):
    list_display = ("username", "bot", "guest", "created_at", "banned_until")
    search_fields = ["username"]
    search_help_text = "Any part of a name, or an id."
    ordering = ["-created_at"]
    fields = readonly_fields = (*list_display, "ban_reason", "id", "rating", "devices", "more")
    measures = {
        "ban": Measure(
            "Ban",
            "Until it ends they can only export, delete, sign out and stop notices, and are shown "
            "the reason. Tables that they host are cancelled, and their running games go on as if "
            "they were away.",
            measures.ban,
            BanForm,
        ),
        "lift-ban": Measure("Lift the ban", "They can play again at once.", measures.lift_ban),
        "rename": Measure(
            "Rename",
            "They are told, with the reason. The old name still signs them in, but they cannot "
            "take it back.",
            measures.rename,
            RenameForm,
        ),
        "reset-rating": Measure(
            "Reset the rating",
            "They leave the leaderboard, and start again. Their opponents' ratings stay.",
            measures.reset_rating,
        ),
        "sign-out": Measure(
            "Sign out everywhere",
            "Every token ends. A guest with no way back in loses the account.",
            measures.sign_out,
        ),
    }

    def offers(self, name: str, player: Player) -> bool:
        if name == "reset-rating":
            return Rating.objects.filter(player=player).exists()
        return name != "lift-ban" or sanctions.is_banned(player)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        if search_term.strip():
            queryset = queryset.filter(pk__in=players_called(search_term, in_part=True))
        return queryset, False

    @admin.display(boolean=True)
    def guest(self, player: Player) -> bool:
        return player.is_guest

    def rating(self, player: Player) -> str:
        rating = Rating.objects.filter(player=player).first()
        return f"{rating.rating:.1f} (rated games: {rating.games})" if rating else "-"

    def devices(self, player: Player) -> int:
        return player.tokens.count()

    @admin.display(description="See also")
    def more(self, player: Player) -> str:
        lists = [
            ("game", "", "Games", player.seats.count()),
            ("report", "&state=any", "Reports", Report.objects.filter(player=player).count()),
            ("moderatoraction", "", "Log", ModeratorAction.objects.filter(player=player).count()),
        ]
        links = (
            (reverse(f"admin:games_{model}_changelist"), player.pk, more, title, count)
            for model, more, title, count in lists
        )
        return format_html_join(" · ", '<a href="{}?q={}{}">{} ({})</a>', links)
