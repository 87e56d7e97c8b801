"""Players' inboxes: writing notices with their pushes and mails, and marking them as read."""

from collections.abc import Iterable
from itertools import chain
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet

from games.engine.lobby import is_organisers
from games.engine.table import NO_SEAT
from games.engine.words import UNFINISHED
from games.notifications.models import Notice
from games.notifications.notices import ASKING, notices_for, notices_for_host, still_true
from games.store.lists import Few, open_invitations
from games.store.move_parts import MovePart, Saving
from games.store.snapshots import Snapshot, load_many
from players.models import Player
from unoserver.database import clock
from unoserver.database.prepared import as_json, rows
from unoserver.tasks import Task

# A player's id, and the type of their notice.
Told = Iterable[tuple[str, str]]

_MOST_SETTLED = 2000
SEND_PUSHES = Task("games.send_pushes", "pushes")

# A player who is at the table, or whom a push brings there, is not mailed as well.
MAIL_WAITS_MINUTES = 10
# It follows a query named `game`, and adds nothing if that gives no row.
_NOTICES = f"""
    notice AS (
        INSERT INTO games_notice
            (player_id, type, text, tournament, read, game_id, seq, turn, round, created_at)
        SELECT player, type, coalesce(text, ''), tournament, read,
            game.id, %(seq)s, %(turns_begun)s, %(round)s, %(now)s
        FROM game, json_to_recordset(%(notices)s)
            AS given (player uuid, type text, text text, tournament uuid, read boolean)
        RETURNING id, player_id, type, read, created_at
    ), unmailed AS (
        INSERT INTO games_unmailednotice (notice_id, due_at)
        SELECT id, created_at + interval '{MAIL_WAITS_MINUTES} minutes' FROM notice
        WHERE NOT read AND (
            SELECT active FROM games_mailsubscription WHERE player_id = notice.player_id
        )
    ), delivery AS (
        INSERT INTO games_delivery (notice_id, target_id, due_at, status, attempts, last_error)
        SELECT notice.id, token_id, %(now)s, 'pending', 0, ''
        FROM notice, unnest(ARRAY(
            SELECT token_id FROM players_token token JOIN games_pushtarget ON token_id = token.id
            WHERE token.player_id = notice.player_id AND dropped_because = ''
                AND (types IS NULL OR notice.type = ANY(types))
        )) token_id
        WHERE NOT notice.read
        RETURNING id
    )
"""
_DELIVERIES = "(SELECT count(*) FROM delivery)"
_POST = f"WITH game AS (SELECT %(game)s::uuid AS id), {_NOTICES} SELECT {_DELIVERIES}"


def post(game: Snapshot, told: Told) -> None:
    """Write notices about a game that no move gives rise to. A move's own are saved with it."""
    _post(game, _values(game, told))


def tell(
    player_ids: Iterable[object],
    kind: str,
    text: str = "",
    game: Snapshot | None = None,
    tournament: UUID | None = None,
) -> None:
    """Give each player a notice, which need not be about a game. `text` replaces its sentence."""
    notice = {"type": kind, "text": text, "tournament": tournament, "read": False}
    each = as_json([{**notice, "player": str(it)} for it in player_ids])
    _post(game, {"notices": each, "turns_begun": 0, "round": 0})


def _post(game: Snapshot | None, values: dict[str, object]) -> None:
    now, seq = (clock.from_ms(game.now), game.head.seq) if game else (clock.now(), 0)
    ((deliveries,),) = rows(_POST, game=game and game.id, seq=seq, now=now, **values)
    push_on_commit(deliveries)


def _values(game: Snapshot, told: Told, mover: str | None = None) -> dict[str, object]:
    """Put notices as the SQL takes them. The mover's are read, as their answer has the news."""
    each = [{"player": player, "type": kind, "read": player == mover} for player, kind in told]
    return {
        "notices": as_json(each),
        "turns_begun": game.table.turns_begun,
        "round": game.table.round,
    }


def _values_for_move(saving: Saving) -> dict[str, object]:
    before, after, outcome = saving
    by_seat = notices_for(outcome, before.table.turns_begun if before else 0)
    if before and before.table.status == "waiting":
        by_seat = chain(by_seat, notices_for_host(outcome, after.is_open_to_anyone))
    people = {**after.people, NO_SEAT: after.organiser} if after.organiser else after.people
    told = [(people[seat].id, kind) for seat, kind in by_seat if seat in people]
    command = outcome.command
    mover = after.organiser if is_organisers(command) else None
    if command.by == "player":
        mover = (before or after).people.get(command.seat)
    return _values(after, told, mover and mover.id)


def push_on_commit(deliveries: int) -> None:
    """Queue one task, however many the deliveries. It queues another if it needs help."""
    if deliveries:
        transaction.on_commit(SEND_PUSHES.nudge)


NOTICES_OF_A_MOVE = MovePart(_NOTICES, _values_for_move, _DELIVERIES, push_on_commit)


def mark_read(player: Player, ids: Iterable[int]) -> None:
    """Mark these notices as read. Each is named, since an earlier id may commit later, unseen."""
    player.notices.filter(pk__in=ids, read=False).update(read=True)


def notices_of(player: Player) -> QuerySet[Notice]:
    """Find the player's notices, the newest first."""
    # A range keeps the planner on the inbox's index. With `=`, it may scan everyone's by their ids.
    theirs = Notice.objects.filter(player__gte=player.id, player__lte=player.id)
    return theirs.order_by("player_id", "-pk")


def unread_of(player: Player) -> QuerySet[Notice]:
    return notices_of(player).filter(read=False)


def settle(player: Player, at_hand: Iterable[Snapshot] = ()) -> None:
    """Mark as read the notices that ask for what is done, or can no longer be done.

    It runs when the inbox is read, so that it costs a move nothing. Games `at_hand` are not read
    again.
    """
    unread = Notice.objects.filter(pk__in=Few(unread_of(player).values("pk")[:_MOST_SETTLED]))
    asking = unread.filter(type__in=ASKING).annotate(status=F("game__status"))
    if not (newest := list(asking.order_by("-pk"))):
        return
    running = {it.game_id for it in newest if it.game_id and it.status in UNFINISHED}
    games = {it.id: it for it in at_hand}
    # A notice that is newer than a game at hand must not be judged by it.
    behind = {
        it.game_id
        for it in newest
        if it.game_id not in games or it.seq > games[it.game_id].head.seq
    }
    games.update((it.id, it) for it in load_many(list(running & behind)))
    invited = set(open_invitations(player).values_list("pk", flat=True))
    settled, asked = [], set()
    for notice in newest:
        # There is none if a later release made it, and then that is left to judge.
        game = games.get(notice.game_id) if notice.game_id else None
        if (
            notice.game_id not in running
            or (notice.game_id, notice.type) in asked
            or (notice.type == "invited" and notice.game_id not in invited)
            or (game and not still_true(notice, game.table, game.seat_of(player)))
        ):
            settled.append(notice.pk)
        asked.add((notice.game_id, notice.type))
    mark_read(player, settled)
