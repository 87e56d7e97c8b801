"""The one write path: make a game, or apply a command to one, and save all that follows."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction

from games.audit.chain import BEFORE_FIRST_EVENT, Chain, Link
from games.audit.shuffle import SEED_BYTES, SeededChance, commitment_to
from games.engine import game as engine
from games.engine.moves import TABLE_MOVES, Command, Move
from games.engine.saving import save_rules
from games.engine.setup import Setup
from games.engine.table import HOST
from games.engine.words import Maker
from games.store import handover, move_parts, move_rows, schedule, seating, signals, signing, sql
from games.store.access import require_seat
from games.store.idempotency import PlayerKey
from games.store.models import Game
from games.store.move_parts import Saving
from games.store.snapshots import LastMove, Person, Snapshot, load, lock
from players.models import Player
from unoserver.database import clock
from unoserver.database.prepared import rows, rows_for_each
from unoserver.reading import Json
from unoserver.rest.idempotency import AlreadyDone


@dataclass(frozen=True)
class Details:
    """What is chosen when a game is made, and is no business of the rules. See `Game`."""

    visibility: str = "private"
    wants_rating: bool | None = None
    name: str = ""
    reserved: bool = False
    marks: Json = field(default_factory=dict)


class Change(NamedTuple):
    after: Snapshot
    links: list[Link]


class ReadAgain(Exception):
    """Nothing was saved: the game has changed since it was read, or this change needs its lock."""


def lock_seat(player: Player, game_id: UUID) -> tuple[Snapshot, int]:
    before = lock(game_id)
    return before, require_seat(player, before)


def change(seen: Snapshot, attempt: Callable[[Snapshot], Change]) -> Change:
    """Make an attempt on a game that was read with no lock, and if need be again under the lock."""
    with suppress(ReadAgain):
        return attempt(seen)
    with transaction.atomic():
        return attempt(lock(seen.id))


def create(
    host: Player | None,
    setup: Setup,
    details: Details,
    invite_code: str,
    promise: str | None = None,
) -> Snapshot:
    """Make a game, in a transaction. `setup` says whether its host has a seat."""
    person, is_seated = Person.of(host) if host else None, setup.hosted_by == "seat"
    people, organiser = ({HOST: person}, None) if person and is_seated else ({}, person)
    game_id, seed, now = uuid4(), secrets.token_bytes(SEED_BYTES), clock.to_ms(clock.now())
    chance = SeededChance(str(game_id), seed)
    outcome = engine.create(setup, commitment_to(seed), now, chance, promise)
    links = Chain(str(game_id), seed).extend(BEFORE_FIRST_EVENT, outcome)
    fixed: dict[str, Any] = {
        "id": game_id,
        **vars(details),
        "invite_code": invite_code,
        "created_at": clock.from_ms(now),
        "seed": seed,
    }
    made = Snapshot(
        **fixed,
        rated=False,
        rematch_id=None,
        due_at=None,
        attempts=0,
        reminded_turn=0,
        table=outcome.table,
        head=links[-1].head,
        receipt=signing.sign(game_id, links[-1].head, None),
        people=seating.reseat(game_id, people, outcome.events),
        organiser=organiser,
        invited=(),
        now=now,
        locked=True,
    )
    made = _scheduled(made)
    columns = {**fixed, **move_rows.columns(made), "organiser_id": organiser and organiser.id}
    Game.objects.create(**columns, rules=save_rules(setup.rules), size=len(made.table.seats))
    return _save(Saving(None, made, outcome), links)


def carry_out(
    before: Snapshot, move: Move, seat: int, by: Maker, key: PlayerKey | None = None
) -> Change:
    """Apply a move and save it. `before` is from `change`, or from `lock` in this transaction.

    During play that is one statement, which needs no transaction.
    """
    saving, links = _work_out(before, Command(move, seat, by, before.now))
    if not before.locked:
        handover.offer(saving.after, links, saving.outcome)
    return Change(_save(saving, links, key), links)


def carry_out_together(commands: list[tuple[Snapshot, Command]]) -> list[Snapshot]:
    """Apply a command to each of several games, save them in one commit, and give those saved.

    It waits for no game. One that is locked, has changed or needs its lock is left for `change`.
    """
    ready = {}
    for before, command in commands:
        with suppress(ReadAgain):
            saving, links = _work_out(before, command)
            ready[before.id] = saving, _values(saving, links)
    with transaction.atomic():
        free = [ready[game_id] for (game_id,) in rows(sql.LOCK_FREE_GAMES, games=list(ready))]
        results = rows_for_each(move_parts.statement(), [values for _, values in free])
        return [
            _follow_up(saving, saved[0])
            for (saving, _), saved in zip(free, results, strict=True)
            if saved
        ]


def _work_out(before: Snapshot, command: Command) -> tuple[Saving, list[Link]]:
    game_id = str(before.id)
    outcome = engine.apply(before.table, command, SeededChance(game_id, before.seed))
    # Seating, the deal and the end of a game write other tables too.
    if not before.locked and (before.table.status, outcome.table.status) != ("active", "active"):
        raise ReadAgain
    links = Chain(game_id, before.seed).extend(before.head, outcome)
    moved = before._replace(
        table=outcome.table,
        head=links[-1].head,
        receipt=signing.sign(before.id, links[-1].head, before.receipt.key_id),
        people=seating.reseat(before.id, before.people, outcome.events),
        last_move=_last_move(before, command, links),
    )
    return Saving(before, _scheduled(moved), outcome), links


def _scheduled(game: Snapshot) -> Snapshot:
    due = schedule.next_look(game, game.reminded_turn)
    return game._replace(due_at=clock.from_ms(due) if due else None, attempts=0)


def _last_move(before: Snapshot, command: Command, links: list[Link]) -> LastMove | None:
    """Work out what reading the game would find, once it is saved."""
    is_play = command.move.type in TABLE_MOVES
    last = LastMove(links[0].seq, command) if is_play else before.last_move
    return last if last and last.seq > links[-1].seq - sql.LAST_MOVE_WITHIN else None


def _values(saving: Saving, links: list[Link], key: PlayerKey | None = None) -> dict[str, object]:
    values = move_rows.values(saving, links, key)
    for part in move_parts.PARTS:
        values.update(part.values(saving))
    return values


def _save(saving: Saving, links: list[Link], key: PlayerKey | None = None) -> Snapshot:
    """Run the guarded statement, and tell the features."""
    try:
        saved = rows(move_parts.statement(), **_values(saving, links, key))
    except IntegrityError as error:
        if "idempotencykey" in str(error):
            raise AlreadyDone from None
        raise
    if not saved:
        # Under the lock the game cannot have changed, so it is the key that was taken.
        raise AlreadyDone if saving.after.locked else ReadAgain
    return _follow_up(saving, saved[0])


def _follow_up(saving: Saving, row: Sequence[Any]) -> Snapshot:
    for part, result in zip(move_parts.PARTS, row[1:], strict=True):
        part.then(result)
    return _announce(*saving)


def _announce(before: Snapshot | None, game: Snapshot, outcome: engine.Outcome) -> Snapshot:
    """Send the signals, and give the game as their receivers have left it."""
    if before and before.table.status == "waiting":
        signals.table_changed.send(Game, before=before, game=game, move=outcome.command.move)
    if game.table.round and not (before and before.table.round):
        signals.game_started.send(Game, game=game)
        game = _read_again(game)
    if game.table.over:
        rows(sql.NOTE_THE_END, game=game.id, host=game.table.host)
        signals.game_ended.send(Game, game=game)
        game = _read_again(game)
    # A worker carries on by itself, and the sweep sees to whatever is due later.
    if outcome.command.by == "player" and schedule.is_due_at_once(game):
        signals.move_due.send(Game, game=game)
    return game


def _read_again(game: Snapshot) -> Snapshot:
    return load(game.id)._replace(now=game.now, ahead=game.ahead, locked=True)
