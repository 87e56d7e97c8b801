"""Locking what has no row to lock, such as a name that nobody has yet."""

from unoserver.database import sql
from unoserver.database.prepared import rows


def lock_text(text: str) -> None:
    """Wait until no other transaction has locked this text, and hold it until this one ends."""
    rows(sql.LOCK_TEXT, text=text)
