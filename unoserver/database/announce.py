"""Telling every web process that a player's open streams may have lost their right to listen."""

from unoserver.database import sql
from unoserver.database.prepared import rows


def recheck_topic(player_id: object) -> str:
    return f"recheck:{player_id}"


def recheck(player_id: object) -> None:
    """Have the player's streams check their access again, once this transaction commits.

    The database does this by itself when a token is deleted.
    """
    rows(sql.ANNOUNCE, topics=recheck_topic(player_id))
