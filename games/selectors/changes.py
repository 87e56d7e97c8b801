"""Which of a player's games have changed since they last asked, and which have left their lists."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import BooleanField, Case, Exists, OuterRef, Q, Value, When

from games.models import Departure, Seat
from games.models.horizon import Horizon, horizon
from games.selectors.lists import MY_TURN, games_of, open_invitations
from players.models import Player


class Changed(NamedTuple):
    id: UUID
    seq: int
    status: str
    my_turn: bool


def changed_since(player: Player, since: Horizon | None) -> tuple[list[Changed], Horizon]:
    """With no horizon that can be compared, every game counts as changed."""
    now = horizon()
    unseen = _between(since, now)
    my_turn = Case(When(MY_TURN, then=True), default=False, output_field=BooleanField())
    seated = games_of(player.id).filter(unseen).annotate(my_turn=my_turn)
    invited = open_invitations(player).filter(unseen).annotate(my_turn=Value(False))
    columns = ("pk", "seq", "status", "my_turn")
    rows = seated.values_list(*columns).union(invited.values_list(*columns), all=True)
    return [Changed(*row) for row in rows], now


def gone_since(player: Player, since: Horizon, now: Horizon) -> list[UUID]:
    noted = Departure.objects.filter(_between(since, now), player=player)
    # There is nearly never one, and the whole question is much dearer to ask.
    if not noted.exists():
        return []
    seated = Seat.objects.filter(player=player, game=OuterRef("game"))
    gone = noted.exclude(Exists(seated)).exclude(game__in=open_invitations(player))
    return list(gone.order_by("at", "game").values_list("game", flat=True))


def _between(since: Horizon | None, now: Horizon) -> Q:
    if since is None or since.server_run != now.server_run:
        return Q()
    unseen = Q(changed_in__gte=since.next_id) | Q(changed_in__in=since.running)
    return unseen & Q(changed_in__lt=now.next_id)
