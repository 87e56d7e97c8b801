"""The one write path: lock a game, apply a command to it, and save all that follows."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from games.audit.chain import BEFORE_FIRST_EVENT, Chain, Head, Link
from games.audit.receipts import Receipt
from games.audit.shuffle import SeededChance
from games.engine import game as engine
from games.engine import moves, saving
from games.engine.table import Table
from games.engine.words import Maker
from games.errors import NotSeated
from games.models import Game, PublishedKey, sql
from games.models.clock import from_ms
from games.models.game import columns_of
from games.notifications import inbox
from games.notifications.notices import notices_for
from games.nudges import nudge
from games.selectors.keys import signer
from games.selectors.snapshots import Snapshot, load_locked
from games.services import idempotency, results, schedule, seating
from games.services.idempotency import Key
from players.models import Player
from unoserver.database.prepared import as_json, rows


class Change(NamedTuple):
    after: Snapshot
    links: list[Link]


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
    running = Game.objects.filter(seats__player=player, status__in=["waiting", "active"])
    for game in [lock(game_id) for game_id in running.order_by("pk").values_list("pk", flat=True)]:
        seat = game.seat_of(player)
        if seat is not None and not game.table.over and game.table.seats[seat].playing:
            yield game, seat


def carry_out(
    before: Snapshot, move: moves.Move, seat: int, by: Maker, key: Key | None = None
) -> Change:
    """`before` comes from `lock`, in the same transaction."""
    command = moves.Command(move, seat, by, before.now)
    chance = SeededChance(str(before.game.id), before.seed)
    return save(before, engine.apply(before.table, command, chance), key)


def save(before: Snapshot, outcome: engine.Outcome, key: Key | None = None) -> Change:
    game, (command, table, events) = before.game, outcome
    links = Chain(str(game.id), before.seed).extend(before.head, outcome)
    receipt = _sign(game, links[-1].head)
    people = seating.reseat(game, before.people, events)
    after = Snapshot(game, table, links[-1].head, receipt, people, before.now)
    # A new game's snapshot already has the table that its first command made.
    earlier = None if before.head == BEFORE_FIRST_EVENT else before.table
    just_dealt = table.round > 0 and not (earlier and earlier.round)
    rated = results.is_rated(game, table, people) if just_dealt else game.rated

    columns = {**_columns(game, table, receipt), "rated": rated}
    vars(game).update(columns)
    if earlier is None:
        game.save(force_insert=True)
    ((deliveries, key_kept, _),) = rows(
        sql.SAVE_MOVE,
        **{**columns, "state": as_json(game.state), **_notices(before, after, earlier, outcome)},
        **_history(command, links),
        **idempotency.with_move(key, links),
        hands=as_json(_changed_hands(None if just_dealt else before.table, table)),
        concerned=" ".join(_concerned(before, after)),
    )
    if key and not key_kept:
        raise idempotency.AlreadyDone

    if table.status == "finished":
        results.record(after)
    inbox.push_on_commit(deliveries)
    # A worker carries on by itself, and the sweep sees to whatever is due later.
    if command.by == "player" and game.due_at and game.due_at <= game.updated_at:
        transaction.on_commit(partial(nudge, game.id))
    return Change(after, links)


def _sign(game: Game, head: Head) -> Receipt:
    receipt = signer().sign(str(game.id), head)
    if receipt.key_id != game.key_id:
        # Published with the receipt, so that no rotation can leave one that nobody can check.
        key = PublishedKey(key_id=receipt.key_id, public_key=signer().public_key.hex)
        PublishedKey.objects.bulk_create([key], ignore_conflicts=True)
    return receipt


def _columns(game: Game, table: Table, receipt: Receipt) -> dict[str, object]:
    due = schedule.due_at(table, game.reminded_turn)
    return {
        **columns_of(table),
        "state": saving.save(table),
        "seq": receipt.seq,
        "head": bytes.fromhex(receipt.head),
        "key_id": receipt.key_id,
        "signature": bytes.fromhex(receipt.signature),
        "due_at": from_ms(due) if due else None,
        "attempts": 0,
    }


def _changed_hands(stored: Table | None, table: Table) -> list[dict[str, object]]:
    return [
        {"seat": number, "cards": seat.hand}
        for number, seat in enumerate(table.seats)
        if stored is None or seat.hand != stored.seats[number].hand
    ]


def _history(command: moves.Command, links: list[Link]) -> dict[str, object]:
    details = command.move.to_json()
    return {
        "first_seq": links[0].seq,
        "seat": command.seat,
        "by": command.by,
        "type": details.pop("type"),
        "details": as_json(details),
        "events": as_json([link._asdict() for link in links]),
    }


def _notices(
    before: Snapshot, after: Snapshot, earlier: Table | None, outcome: engine.Outcome
) -> dict[str, object]:
    command, people = outcome.command, after.people
    by_seat = notices_for(outcome, earlier.turns_begun if earlier else 0)
    told = [(people[seat].id, kind) for seat, kind in by_seat if seat in people]
    mover = before.people.get(command.seat) if command.by == "player" else None
    return inbox.notices(after, told, mover and mover.id)


def _concerned(before: Snapshot, after: Snapshot) -> set[str]:
    """The game and the players whose long polls this change wakes."""
    people = (*before.people.values(), *after.people.values())
    concerned = {str(after.game.id), *(person.id for person in people)}
    if before.table.status == "waiting":
        invited = after.game.invitations.filter(state="pending").values_list("player", flat=True)
        concerned.update(map(str, invited))
    return concerned
