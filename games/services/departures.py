"""Noting the games that leave a player's lists, for `gone` in their changes."""

from collections.abc import Collection
from uuid import UUID

from games.engine.moves import Move
from games.models import sql
from games.selectors.snapshots import Snapshot
from unoserver.database.prepared import rows


def note(game_id: UUID, player_ids: Collection[UUID]) -> None:
    """Note that the game may have left these players' lists, and wake their streams."""
    if player_ids:
        rows(sql.NOTE_DEPARTURES, game=game_id, players=list(player_ids))


def follow(before: Snapshot, after: Snapshot, move: Move) -> None:
    """Note whom a move in a waiting game may have left out."""
    were, are = ({UUID(it.id) for it in game.people.values()} for game in (before, after))
    left_out = were - are
    # Someone who sits down may have a block with someone who is invited.
    if move.type == "join" or (before.table.has_free_seat and not after.table.has_free_seat):
        pending = after.game.invitations.filter(state="pending")
        left_out.update(pending.values_list("player", flat=True))
    note(after.game.id, left_out)
