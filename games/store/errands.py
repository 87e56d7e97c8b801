"""Changing many of a player's games, one game to a transaction.

A request only stores an *errand* for each game, which locks none. Whoever next takes a game's lock
runs its errands before anything else, so no timer, deal or ending comes ahead of them. A worker
takes the lock of every game that has one.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from django.db import OperationalError, transaction

from games.store import sql
from games.store.models import Errand
from games.store.snapshots import Snapshot, load_with_deleted, lock
from players.models import Player
from unoserver.backlog import Backlog
from unoserver.database.prepared import rows
from unoserver.tasks import Task

# It is given a locked game that is not over, and that still shows those whose account is deleted.
Follow = Callable[[Snapshot, Errand], None]

# Few players have more games, so most see no delay.
DONE_AT_ONCE = 10
_KINDS: dict[str, Follow] = {}


class Kind(NamedTuple):
    """As a decorator, it makes a function what a game does about an errand of this kind."""

    name: str

    def __call__(self, follow: Follow) -> Follow:
        _KINDS[self.name] = follow
        return follow

    def add(self, player: Player, game_ids: Iterable[UUID]) -> None:
        """Store an errand for each game. The account is locked, so it takes no seat meanwhile."""
        Errand.objects.bulk_create(
            Errand(game_id=it, player=player, kind=self.name) for it in game_ids
        )


def run_all_of(locked: Snapshot) -> None:
    """Run a game's errands, the oldest first."""
    # Nobody may leave a table that has closed, so they wait for its deal.
    if locked.table.status == "waiting" and not locked.table.is_open:
        return
    errands = list(Errand.objects.filter(game=locked.id).select_related("player").order_by("pk"))
    Errand.objects.filter(pk__in=[it.pk for it in errands]).delete()
    for errand in errands:
        if (game := load_with_deleted(locked.id)).table.over:
            return
        _KINDS[errand.kind](game._replace(locked=True), errand)


def run_first_of(player: Player) -> bool:
    """Run a few of a player's errands, and say whether none is left for a worker."""
    theirs = Errand.objects.filter(player=player).values_list("game", flat=True)
    for game_id in theirs.order_by("pk")[:DONE_AT_ONCE]:
        # Some other row is locked. The request itself has not failed.
        with suppress(OperationalError):
            run_unless_locked(game_id)
    return not theirs.exists()


@transaction.atomic
def run_unless_locked(game_id: UUID) -> None:
    if rows(sql.LOCK_FREE_GAMES, games=[game_id]):
        lock(game_id)


class Errands(Backlog[Errand]):
    model, task = Errand, Task("games.run_errands", "games")

    def send(self, row: Errand) -> None:
        run_unless_locked(row.game_id)
