"""What features do to a database that has just been restored, before anyone can use it.

A feature's `restoring` module receives the two signals, each of which comes with a `restoration`.
The *old* database is the one that the backup was made from, as it is now. It is only read.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from django.core.management.color import no_style
from django.db import IntegrityError, connection, connections, transaction
from django.db.models import Model, QuerySet
from django.dispatch import Signal

Row = TypeVar("Row", bound=Model)
Item = TypeVar("Item")

# The old database's alias in Django.
OLD = "old"
_BATCH = 2000

# The database is as the backup had it, but migrated.
restored = Signal()
# It follows, if the old database is at hand. Receivers apply again what must not be undone.
catching_up = Signal()


@dataclass
class Restoration:
    made_at: datetime
    # Whether the server went on after the backup. None if the backup is too old to say.
    during_play: bool | None
    has_old: bool
    # The three parts of the report, to which receivers add whole sentences.
    rolled_back: list[str] = field(default_factory=list)
    applied_again: list[str] = field(default_factory=list)
    not_known: list[str] = field(default_factory=list)

    def old_rows(self, model: type[Row]) -> QuerySet[Row] | None:
        """Query the old database, if it has this table. It may lack columns, so name yours."""
        if self.has_old and model._meta.db_table in connections[OLD].introspection.table_names():
            return model._base_manager.using(OLD)
        return None


class Copied(NamedTuple):
    removed: int
    written: int


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, _BATCH)):
        yield batch


def copy_rows(old: QuerySet[Any] | None, owner: str, owners: Iterable[object]) -> Copied:
    """Make the rows whose field `owner` is among `owners` what they are in the old database."""
    if old is None:
        return Copied(0, 0)
    table, columns = old.model._default_manager, _columns_in_old(old.model)
    gone: list[object] = []
    changed: list[tuple[object, dict[str, Any]]] = []
    for batch in batches(owners):
        ours, theirs = (
            {it.pop("pk"): it for it in rows.filter(**{f"{owner}__in": batch}).values(*columns)}
            for rows in (table, old)
        )
        gone += ours.keys() - theirs.keys()
        changed += [(pk, row) for pk, row in theirs.items() if row != ours.get(pk)]
    # All of these go first, since a row that is written may take the place of one.
    for batch in batches(gone):
        table.filter(pk__in=batch).delete()
    written = 0
    for pk, row in changed:
        # An account that the old database has lost may still hold what this row needs.
        with suppress(IntegrityError), transaction.atomic():
            if not table.filter(pk=pk).update(**row):
                old.model(**row).save_base(raw=True, force_insert=True)
            written += 1
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [old.model]):
            cursor.execute(statement)
    return Copied(len(gone), written)


def _columns_in_old(model: type[Model]) -> list[str]:
    """List the columns that both databases have. The old one may be an earlier release's."""
    with connections[OLD].cursor() as cursor:
        cursor.execute(f'SELECT * FROM "{model._meta.db_table}" LIMIT 0')
        there = {column.name for column in cursor.description}
    return ["pk", *(it.attname for it in model._meta.concrete_fields if it.column in there)]
