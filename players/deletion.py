"""Deleting an account: it is closed at once, and what it leaves goes a batch at a time.

A game's history names only seats, so everyone else's stays whole. A feature's rows go by the
`on_delete` of their link to the player, with nothing to register.
"""

from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Any

from django.db import models, transaction
from django.db.models import QuerySet

from players import accounts
from players.models import ClosedAccount, Deletion, Player
from unoserver.backlog import Backlog
from unoserver.database import clock
from unoserver.tasks import Task

# It does a bounded amount for a closed account, and says whether it has finished.
Step = Callable[[Player], bool]

BATCH = 500
_steps: list[Step] = []


def first(step: Step) -> Step:
    """Register what must be finished before any of a closed account's rows go."""
    _steps.append(step)
    return step


def delete_account(player: Player) -> None:
    """Close an account, and begin on the rest. For most accounts that is all of it."""
    _carry_on(_close(player))


@transaction.atomic
def _close(player: Player) -> Player:
    """End every way in, and hide the name."""
    # From here on, whatever would add a row that names the player waits, and then finds them gone.
    player = accounts.lock(player, no_key=False)
    accounts.account_closing.send(Player, player=player)
    ClosedAccount.objects.get_or_create(digest=ClosedAccount.digest_of(player.pk))
    for link, rows in _rows_of(player):
        if link.model._meta.app_label == "players":
            rows.delete()
    blank = Player(player.pk, created_at=player.created_at, bot=player.bot, deleted=True)
    # It must be unique, and no name that anyone can take begins with a space.
    blank.folded_username = f" {player.pk}"
    blank.save(force_update=True)
    Deletion.objects.create(player=blank)
    return blank


def _carry_on(player: Player) -> timedelta | None:
    """Do the next part of a deletion, and say how soon to do another, if any is left."""
    if not all(step(player) for step in _steps):
        return timedelta(seconds=1)
    for link, rows in _rows_of(player):
        if _clear_batch(link, rows) >= BATCH:
            return timedelta()
    Player._base_manager.filter(pk=player.pk).delete()
    return None


def _rows_of(player: Player) -> Iterator[tuple[models.ForeignKey, QuerySet[Any]]]:
    """Give each link to an account, with the rows in which it names this one."""
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.related_model is not Deletion:
            link = relation.field
            yield link, link.model._base_manager.filter(**{link.name: player.pk})


def _clear_batch(link: models.ForeignKey, rows: QuerySet[Any]) -> int:
    batch = link.model._base_manager.filter(pk__in=rows.values("pk")[:BATCH])
    if link.remote_field.on_delete is models.SET_NULL:
        return batch.update(**{link.name: None})
    return batch.delete()[0]


class Deletions(Backlog[Deletion]):
    model, task = Deletion, Task("players.finish_deletions", "games")

    def send(self, row: Deletion) -> None:
        # Its own request may have finished it meanwhile.
        for player in Player._base_manager.filter(pk=row.pk):
            if (pause := _carry_on(player)) is not None:
                self.postpone(row, clock.now() + pause)
