"""A bot's turn, and a move that the rules leave no choice about."""

from random import Random

from games.bots.roster import BOTS, choose_move
from games.engine.moves import Command
from games.engine.view import view_of
from games.store.history import story_of_round
from games.store.server_moves import bot_turn, forced_turn
from games.store.snapshots import Snapshot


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
