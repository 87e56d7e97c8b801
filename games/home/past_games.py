"""A player's games that are over, the latest first, at a cost that does not grow with them."""

from collections.abc import Collection, Iterator
from datetime import UTC, date, datetime, time
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.results import meetings
from games.store.lists import Place
from games.store.models import Seat
from players.models import Player
from unoserver.database.clock import from_ms, to_ms

OVER = ("finished", "cancelled")
# Their rank in a list, after all that are unfinished.
PAST = 3


class PastGames(NamedTuple):
    player: Player
    statuses: Collection[str]
    hosted: bool | None = None
    opponent: UUID | None = None

    def latest(
        self,
        most: int,
        after: Place | None = None,
        since: date | None = None,
        until: date | None = None,
    ) -> list[Place]:
        """List those that come after a place, and ended on these days by UTC."""
        wanted = Q(ended_at__gte=datetime.combine(since, time.min, UTC)) if since else Q()
        if until:
            wanted &= Q(ended_at__lte=datetime.combine(until, time.max, UTC))
        if after and after.rank >= PAST:
            at = from_ms(-after.moment)
            wanted &= Q(ended_at__lte=at) & (Q(ended_at__lt=at) | Q(game_id__gt=after.game_id))
        first, *others = (
            rows.filter(wanted)
            .order_by("-ended_at", "game_id")
            .values_list("ended_at", "game_id")[:most]
            for status in self.statuses
            for rows in self._ranges(status)
        )
        found = first.union(*others, all=True) if others else first
        return sorted(Place(PAST, -to_ms(at), game_id) for at, game_id in found)[:most]

    def _ranges(self, status: str) -> Iterator[QuerySet[Any]]:
        """Find the games of one status: those where the player sat, and those they organised."""
        player, hosted, opponent = self.player, self.hosted, self.opponent
        if opponent is None:
            seats = player.seats.filter(ended_as=status, ended_at__isnull=False)
            yield seats if hosted is None else seats.filter(hosted=hosted)
        else:
            mine = player.seats.filter(game=OuterRef("game"), hosted=bool(hosted))
            met = meetings.between(player.id, opponent).filter(ended_as=status)
            yield met if hosted is None else met.filter(Exists(mine))
        if hosted:
            theirs = Seat.objects.filter(game=OuterRef("pk"), player=opponent)
            organised = player.organised.filter(Exists(theirs) if opponent else Q(), status=status)
            yield organised.annotate(game_id=F("id"))
