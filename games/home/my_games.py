"""A player's games, the most urgent first."""

from django.db.models import BigIntegerField, Case, Func, Q, QuerySet, When

from games.engine.words import UNFINISHED
from games.store.lists import MY_TURN, Page, Place, page_of
from games.store.models import Game


class _Milliseconds(Func):
    template = "(extract(epoch from %(expressions)s) * 1000)::bigint"
    output_field = BigIntegerField()


def my_games(
    games: QuerySet[Game], status: str | None, my_turn: bool | None, after: Place | None, limit: int
) -> Page:
    """List my turns by deadline, then running, waiting and ended games, each the newest first."""
    ranked = games.annotate(
        rank=Case(
            When(MY_TURN, then=0),
            When(status="active", then=1),
            When(status="waiting", then=2),
            default=3,
        ),
        moment=Case(
            When(MY_TURN, then=_Milliseconds("turn_deadline")),
            When(status__in=UNFINISHED, then=-_Milliseconds("created_at")),
            default=-_Milliseconds("updated_at"),
        ),
    )
    if status:
        ranked = ranked.filter(rank=3) if status == "over" else ranked.filter(status=status)
    if my_turn is not None:
        ranked = ranked.filter(MY_TURN) if my_turn else ranked.filter(rank__gt=0)
    if after:
        later = Q(moment__gt=after.moment) | Q(moment=after.moment, id__gt=after.game_id)
        ranked = ranked.filter(Q(rank__gt=after.rank) | Q(later, rank=after.rank))
    places = ranked.order_by("rank", "moment", "id").values_list("rank", "moment", "id")
    return page_of([Place(*place) for place in places[: limit + 1]], limit)
