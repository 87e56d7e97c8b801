"""Which of a player's games have changed since they last asked."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import Case, F, IntegerField, Q, Value, When

from games.models import Game
from games.models.horizon import Horizon, horizon
from games.selectors.blocks import hidden_from
from players.models import Player


class Changed(NamedTuple):
    id: UUID
    seq: int
    status: str
    my_turn: bool


def changed_since(player: Player, since: Horizon | None) -> tuple[list[Changed], Horizon]:
    """With no horizon that can be compared, every game counts as changed."""
    now, games = horizon(), Game.objects.all()
    if since and since.server_run == now.server_run:
        unseen = Q(changed_in__gte=since.next_id) | Q(changed_in__in=since.running)
        games = games.filter(unseen, changed_in__lt=now.next_id)
    # With no deadline, the turn is a bot's, even in my seat.
    mine = Case(
        When(turn_deadline__isnull=False, then=F("seats__number")),
        default=-1,
        output_field=IntegerField(),
    )
    seated = games.filter(seats__player=player).annotate(seat=mine)
    invited = games.filter(invitations__player=player, invitations__state="pending")
    invited = invited.exclude(hidden_from(player))
    columns = ("pk", "seq", "status", "turn", "seat")
    rows = seated.values_list(*columns).union(
        invited.annotate(seat=Value(-1)).values_list(*columns), all=True
    )
    return [Changed(pk, seq, status, turn == seat) for pk, seq, status, turn, seat in rows], now
