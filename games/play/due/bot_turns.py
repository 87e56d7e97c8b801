"""A bot's turn, and a move that the rules leave no choice about."""

from random import Random

from orjson import loads

from games.audit.chain import Link
from games.bots.bot import Story
from games.bots.roster import BOTS, choose_move
from games.engine.moves import Command
from games.engine.view import view_of
from games.store.server_moves import bot_turn, forced_turn
from games.store.snapshots import Snapshot
from unoserver.database.prepared import rows

# How far back a bot remembers. Hardly a round is longer.
MOST_EVENTS_READ = 1000
_ROUND_SO_FAR = """
    SELECT seq, public::text, private::text FROM games_event
    WHERE game_id = %(game)s AND seq <= %(last)s AND seq >= coalesce((
        SELECT seq FROM games_event
        WHERE game_id = %(game)s AND seq BETWEEN %(first)s AND %(last)s
            AND public->>'type' = 'round_started'
        ORDER BY seq DESC LIMIT 1
    ), %(first)s) AND public->>'type' <> 'forced_moves_set'
    ORDER BY seq
"""


def is_due(seen: Snapshot) -> bool:
    turn = bot_turn(seen.table)
    return turn is not None and turn.due_at <= seen.now


def due_move(seen: Snapshot) -> Command | None:
    table, now = seen.table, seen.now
    if (turn := bot_turn(table)) and turn.due_at <= now:
        story = story_of_round(seen, turn.seat) if BOTS[turn.bot].remembers else ()
        move = choose_move(turn.bot, view_of(table, turn.seat, for_bot=True), Random(), story)
        return Command(move, turn.seat, "bot", now)
    if (forced := forced_turn(table)) and forced.due_at <= now:
        return Command(forced.move, table.turn, "system", now)
    return None


def story_of_round(seen: Snapshot, seat: int) -> Story:
    """Read the events of this round as one seat saw them, or the latest of a very long one."""
    last = seen.head.seq
    found = rows(_ROUND_SO_FAR, game=seen.id, first=last - MOST_EVENTS_READ + 1, last=last)
    return [
        Link(seq, loads(public), loads(private), "").seen_by(seat) for seq, public, private in found
    ]
