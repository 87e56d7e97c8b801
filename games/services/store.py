"""The one write path: read a game, apply a command to it, and save all that follows."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django.db import IntegrityError, transaction

from games.audit.chain import BEFORE_FIRST_EVENT, Chain, Head, Link
from games.audit.receipts import Receipt
from games.audit.shuffle import SeededChance
from games.engine import game as engine
from games.engine import moves
from games.engine.words import UNFINISHED, Maker
from games.errors import NotSeated
from games.models import Game, PublishedKey, sql
from games.notifications import inbox
from games.nudges import nudge
from games.selectors.keys import signer
from games.selectors.snapshots import LastMove, Snapshot, load_locked
from games.services import departures, handover, idempotency, move_rows, results, seating
from games.services.idempotency import Key
from players.models import Player
from unoserver.database.prepared import as_json, rows


class Change(NamedTuple):
    after: Snapshot
    links: list[Link]


class ReadAgain(Exception):
    """Nothing was saved: the game has changed since it was read, or this change needs its lock."""


def lock(game_id: UUID) -> Snapshot:
    """Lock the game until the transaction ends, and read it."""
    return load_locked(game_id)


def lock_seat(player: Player, game_id: UUID) -> tuple[Snapshot, int]:
    before = lock(game_id)
    if (seat := before.viewer(player)) is None:
        raise NotSeated
    return before, seat


def lock_running_games(player: Player) -> Iterator[tuple[Snapshot, int]]:
    """Lock all of a player's running games, in order against deadlock, and give their seats."""
    running = Game.objects.filter(seats__player=player, status__in=UNFINISHED)
    for game in [lock(game_id) for game_id in running.order_by("pk").values_list("pk", flat=True)]:
        seat = game.seat_of(player)
        if seat is not None and not game.table.over and game.table.seats[seat].playing:
            yield game, seat


def change(seen: Snapshot, attempt: Callable[[Snapshot], Change]) -> Change:
    """Make an attempt on a game that was read with no lock, and if need be again under the lock."""
    with suppress(ReadAgain):
        return attempt(seen)
    with transaction.atomic():
        return attempt(lock(seen.game.id))


def carry_out(
    before: Snapshot, move: moves.Move, seat: int, by: Maker, key: Key | None = None
) -> Change:
    """Apply a move and save it. `before` is from `change`, or from `lock` in this transaction."""
    command = moves.Command(move, seat, by, before.now)
    chance = SeededChance(str(before.game.id), before.seed)
    return save(before, engine.apply(before.table, command, chance), key)


def save(before: Snapshot, outcome: engine.Outcome, key: Key | None = None) -> Change:
    """Store an outcome. During play that is one statement, which needs no transaction."""
    game, (command, table, events) = before.game, outcome
    # A new game's snapshot already has the table that its first command made.
    earlier = None if before.head == BEFORE_FIRST_EVENT else before.table
    # Seating, the deal and the end of a game write other tables too.
    if earlier and not before.locked and (earlier.status, table.status) != ("active", "active"):
        raise ReadAgain

    links = Chain(str(game.id), before.seed).extend(before.head, outcome)
    receipt = _sign(game, links[-1].head)
    people = seating.reseat(game, before.people, events)
    after = Snapshot(
        game,
        table,
        links[-1].head,
        receipt,
        people,
        before.now,
        before.ahead,
        before.locked or not earlier,
        _last_move(before, command, links),
    )
    just_dealt = table.round > 0 and not (earlier and earlier.round)
    rated = results.is_rated(game, table, people) if just_dealt else game.rated
    columns = {**move_rows.columns(after, receipt), "rated": rated}
    if earlier is None:
        vars(game).update(columns)
        game.save(force_insert=True)
    elif not before.locked:
        handover.offer(after, links, outcome)

    deliveries = _write(
        before,
        **{
            **columns,
            "state": as_json(columns["state"]),
            **move_rows.notices(before, after, earlier, outcome),
        },
        stored_seq=before.head.seq if earlier else after.head.seq,
        **move_rows.history(command, links),
        **idempotency.with_move(key, links),
        hands=as_json(move_rows.changed_hands(None if just_dealt else before.table, table)),
        checkpoint=move_rows.checkpoint(before, after),
        concerned=" ".join(move_rows.concerned(before, after)),
    )
    vars(game).update(columns)

    if earlier and earlier.status == "waiting":
        departures.follow(before, after, command.move)
    if table.status == "finished":
        results.record(after)
    inbox.push_on_commit(deliveries)
    # A worker carries on by itself, and the sweep sees to whatever is due later.
    if command.by == "player" and game.due_at and game.due_at <= game.updated_at:
        transaction.on_commit(partial(nudge, game.id))
    return Change(after, links)


def _last_move(before: Snapshot, command: moves.Command, links: list[Link]) -> LastMove | None:
    """Work out what reading the game would find, once it is saved."""
    is_play = command.move.type in moves.TABLE_MOVES
    last = LastMove(links[0].seq, command) if is_play else before.last_move
    return last if last and last.seq > links[-1].seq - sql.LAST_MOVE_WITHIN else None


def _write(before: Snapshot, **values: object) -> int:
    """Run the guarded statement, and say how many pushes it queued."""
    try:
        saved = rows(sql.SAVE_MOVE, **values)
    except IntegrityError as error:
        if "idempotencykey" in str(error):
            raise idempotency.AlreadyDone from None
        raise
    if not saved:
        # Under the lock the game cannot have changed, so it is the key that was taken.
        raise idempotency.AlreadyDone if before.locked else ReadAgain
    return int(saved[0][0])


def _sign(game: Game, head: Head) -> Receipt:
    receipt = signer().sign(str(game.id), head)
    if receipt.key_id != game.key_id:
        # Published with the receipt, so that no rotation can leave one that nobody can check.
        key = PublishedKey(key_id=receipt.key_id, public_key=signer().public_key.hex)
        PublishedKey.objects.bulk_create([key], ignore_conflicts=True)
    return receipt
