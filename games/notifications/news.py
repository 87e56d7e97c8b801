"""What a notice still has to say by the time that it is pushed or mailed."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from games.blocks.models import Block
from games.engine.table import Table
from games.notifications import notices
from games.notifications.models import Notice
from games.store.lists import MY_TURN, open_invitations, unfinished_of
from games.store.server_moves import bot_turn, forced_turn
from games.store.snapshots import Snapshot
from players.models import Player
from unoserver.database.clock import from_ms

# Of several notices about one game, a person is told the weightiest. Any other type weighs 0.
_WEIGHTS = {
    "game_started": -3,
    "round_over": -2,
    "uno_catchable": -1,
    "your_turn": 1,
    "deadline_near": 2,
    "seat_away": 3,
    "game_over": 4,
}
_MOST_NAMES, _LONGEST_NAME = 3, 24


class News(NamedTuple):
    notice: Notice
    game: Snapshot | None
    # When it will be too late to act on it, if that is known.
    until: datetime | None


def news_of(notice: Notice, game: Snapshot | None) -> News | None:
    """Give what a notice still has to say, or None if it has been read or is no longer true."""
    if game is None:
        return None if notice.read or notice.game_id else News(notice, None, None)
    table, seat = game.table, game.seat_of_id(notice.player_id)
    if notice.read or not notices.still_true(notice, table, seat):
        return None
    until = notices.true_until(notice, table)
    if until and notice.type == "uno_catchable":
        until = min(until, _next_move_by(table) or until)
    if until and until < game.now:
        return None
    invited = open_invitations(Player(pk=notice.player_id)).filter(pk=game.id)
    if notice.type == "invited" and not invited.exists():
        return None
    return News(notice, game, from_ms(until) if until else None)


def _next_move_by(table: Table) -> int | None:
    """Say when a bot, a forced move or the turn's deadline will close the UNO window."""
    turn = bot_turn(table) or forced_turn(table)
    return turn.due_at if turn else table.turn_deadline


def weight(notice: Notice) -> tuple[int, int]:
    return _WEIGHTS.get(notice.type, 0), notice.pk


def names_in(news: News) -> str:
    """Name the others at the table, unless the player has left it, or has blocked them."""
    me, game = news.notice.player_id, news.game
    if game is None:
        return ""
    others = {UUID(person.id): person.marked_name for person in game.company}
    if me not in others and news.notice.type != "invited":
        return ""
    blocked = Block.objects.filter(owner=me, player__in=others).values_list("player", flat=True)
    unnamed = {me, *blocked}
    names = [_shortened(name) for player, name in others.items() if player not in unnamed]
    more = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" +{more}" if more > 0 else "")


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def games_waiting_for(player_id: UUID) -> int:
    return unfinished_of(player_id).filter(MY_TURN).count()
