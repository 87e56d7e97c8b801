"""Whether this process could take a move now."""

from django.db import transaction

from games.models import Stall, sql
from unoserver.database.prepared import rows


@transaction.atomic
def check() -> None:
    """Raise the database's error if it is out of reach, not migrated, read-only or out of room."""
    # It asks for the right to write, in a table of the latest migration, and changes nothing.
    Stall.objects.filter(pk=0).update(ended_at=None)
    rows(sql.USE_LITTLE_MEMORY)
    rows(sql.NEED_SOME_DISK)
