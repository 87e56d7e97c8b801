"""Noting the games that leave a player's lists, for `gone` in their changes."""

from collections.abc import Collection
from uuid import UUID

from games.engine.moves import Move
from games.store.models import Invitation
from games.store.snapshots import Snapshot
from unoserver.database.prepared import rows
from unoserver.database.sql import CHANNEL

# It passes over an account that is being deleted.
_NOTE = f"""
    WITH noted AS (
        INSERT INTO games_departure (player_id, game_id, changed_in, at)
        SELECT id, %(game)s, pg_current_xact_id()::text::bigint, uno_now() FROM players_player
        WHERE id = ANY(%(players)s::uuid[]) ORDER BY id FOR KEY SHARE SKIP LOCKED
        ON CONFLICT (player_id, game_id)
            DO UPDATE SET changed_in = excluded.changed_in, at = excluded.at
        RETURNING player_id
    )
    SELECT pg_notify('{CHANNEL}', string_agg(player_id::text, ' ')) FROM noted HAVING count(*) > 0
"""


def note(game_id: UUID, player_ids: Collection[UUID]) -> None:
    """Note that the game may have left these players' lists, and wake their streams."""
    if player_ids:
        rows(_NOTE, game=game_id, players=list(player_ids))


def follow(before: Snapshot, after: Snapshot, move: Move) -> None:
    """Note whom a move in a waiting game may have left out."""
    were, are = ({UUID(it.id) for it in game.people.values()} for game in (before, after))
    left_out = were - are
    # Someone who is invited may have lost the last seat that was not held, or be kept out by a
    # block with the one who has sat down.
    takes_a_seat = move.type in ("join", "invite", "add_bot")
    if takes_a_seat or (before.table.has_free_seat and not after.table.has_free_seat):
        pending = Invitation.objects.filter(game=after.id, state="pending")
        left_out.update(pending.values_list("player", flat=True))
    note(after.id, left_out)
