"""When the server will next move for a seat: as its bot, or because it has no choice."""

from typing import NamedTuple

from django.conf import settings

from games.bots.timing import BotTurn, next_bot, once_people_have_had_time
from games.engine.forced import forced_move
from games.engine.moves import Move
from games.engine.table import SECOND, Table
from games.engine.view import view_of


class ForcedTurn(NamedTuple):
    due_at: int
    move: Move


def _patience() -> int:
    return settings.UNO_BOT_PATIENCE_SECONDS * SECOND


def bot_turn(table: Table) -> BotTurn | None:
    if not any(seat.played_by_bot for seat in table.seats):
        return None
    return next_bot(view_of(table, None), table.at, _patience(), table.timed_from)


def forced_turn(table: Table) -> ForcedTurn | None:
    if (move := forced_move(table)) is None:
        return None
    view = view_of(table, None)
    return ForcedTurn(
        once_people_have_had_time(view, table.at, _patience(), table.timed_from), move
    )
