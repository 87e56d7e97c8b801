"""A game as it once stood, computed from the nearest checkpoint and the moves after it."""

from collections.abc import Mapping

from games.audit import checkpoints
from games.audit.replay import Replay
from games.engine.moves import TABLE_MOVES
from games.store.history import events_of, moves_of
from games.store.models import Checkpoint
from games.store.snapshots import LastMove, Person, Snapshot
from games.store.sql import LAST_MOVE_WITHIN


def replay_of(snapshot: Snapshot) -> Replay:
    first = events_of(snapshot).get(seq=0)
    return Replay(str(snapshot.id), snapshot.seed, first.public, first.private)


def replayed(snapshot: Snapshot, seq: int) -> Snapshot:
    """Work out the game after the move that made event `seq`."""
    replay, start = replay_of(snapshot), -1
    earlier = Checkpoint.objects.filter(game=snapshot.id, seq__lt=seq)
    if nearest := earlier.order_by("-seq").first():
        replay.skip_to(checkpoints.restored(nearest.table, snapshot.table.rules))
        start = nearest.seq
    for move in moves_of(snapshot).filter(seq__gt=start, seq__lte=seq).order_by("seq"):
        outcome = replay.next(move.command)
    head = events_of(snapshot).get(seq=move.seq + len(outcome.events) - 1).link.head
    people = snapshot.people if outcome.table.round else _people_in_lobby(snapshot, head.seq)
    receipt = move.receipt(snapshot.id, *head)
    then = snapshot._replace(table=outcome.table, head=head, people=people, receipt=receipt)
    return then._replace(
        last_move=_last_move(then), results=then.results if then.table.over else ()
    )


def _last_move(then: Snapshot) -> LastMove | None:
    recent = moves_of(then).filter(seq__gt=then.head.seq - LAST_MOVE_WITHIN)
    move = recent.filter(type__in=TABLE_MOVES).order_by("seq").last()
    return LastMove(move.seq, move.command) if move else None


def _people_in_lobby(snapshot: Snapshot, seq: int) -> Mapping[int, Person]:
    """Undo the renumbering and the later joins. Whoever has since left is no longer known."""
    later = events_of(snapshot).filter(seq__gt=seq)
    people = snapshot.people
    if deal := later.filter(public__type="game_started").order_by("seq").first():
        people = {deal.public["kept_seats"][seat]: who for seat, who in people.items()}
        later = later.filter(seq__lt=deal.seq)
    joins = later.filter(public__type="player_joined").values_list("public__seat", flat=True)
    taken_later = set(joins.distinct())
    return {seat: who for seat, who in people.items() if seat not in taken_later}
