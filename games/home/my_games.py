"""A player's games, the most urgent first. Those that are over come from `past_games.py`."""

from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.db.models import BigIntegerField, Case, Func, Q, When

from games.engine.words import UNFINISHED
from games.home.past_games import OVER, PAST, PastGames
from games.store.lists import MY_TURN, Page, Place, listed_for, page_of
from games.store.models import Seat
from players.models import Player


@dataclass(frozen=True)
class Wanted:
    """The filters of a list. One that is None lets every game through."""

    status: str | None = None
    my_turn: bool | None = None
    hosted: bool | None = None
    opponent: UUID | None = None
    since: date | None = None
    until: date | None = None

    @property
    def statuses(self) -> set[str]:
        named: set[str] = {*UNFINISHED, *OVER}
        if self.status:
            named = {*OVER} if self.status == "over" else {self.status}
        if self.since or self.until:
            named &= {"finished"}
        return named & {"active"} if self.my_turn else named


class _Milliseconds(Func):
    template = "(extract(epoch from %(expressions)s) * 1000)::bigint"
    output_field = BigIntegerField()


def my_games(player: Player, wanted: Wanted, after: Place | None, limit: int) -> Page:
    """List my turns by `act_by`, then running, waiting and ended games, each the newest first."""
    places, ended_as = [], wanted.statuses & {*OVER}
    if wanted.statuses - ended_as and not (after and after.rank >= PAST):
        places, after = _unfinished(player, wanted, after, limit + 1), None
    if ended_as and len(places) <= limit:
        past = PastGames(player, ended_as, wanted.hosted, wanted.opponent)
        places += past.latest(limit + 1 - len(places), after, wanted.since, wanted.until)
    return page_of(places, limit)


def _unfinished(player: Player, wanted: Wanted, after: Place | None, most: int) -> list[Place]:
    games = listed_for(player, wanted.hosted).filter(status__in=wanted.statuses)
    ranked = games.annotate(
        rank=Case(When(MY_TURN, then=0), When(status="active", then=1), default=2),
        moment=Case(
            When(MY_TURN, then=_Milliseconds("act_by")), default=-_Milliseconds("created_at")
        ),
    )
    if wanted.my_turn is not None:
        ranked = ranked.filter(MY_TURN) if wanted.my_turn else ranked.filter(rank__gt=0)
    if wanted.opponent:
        theirs = Seat.objects.filter(player=wanted.opponent, ended_as="").exclude(player=player)
        ranked = ranked.filter(pk__in=theirs.values("game"))
    if after:
        later = Q(moment__gt=after.moment) | Q(moment=after.moment, id__gt=after.game_id)
        ranked = ranked.filter(Q(rank__gt=after.rank) | Q(later, rank=after.rank))
    places = ranked.order_by("rank", "moment", "id").values_list("rank", "moment", "id")
    return [Place(*place) for place in places[:most]]
