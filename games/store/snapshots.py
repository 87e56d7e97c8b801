"""A game with its hands and its people, as of one instant."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple
from uuid import UUID

import orjson

from games.audit.chain import Head
from games.audit.receipts import Receipt
from games.engine.errors import LaterRelease
from games.engine.moves import Command, Move
from games.engine.rules import Rules
from games.engine.saving import restore, restore_rules
from games.engine.standings import Result
from games.engine.table import Table
from games.store import signals, sql
from games.store.errors import NoSuchGame
from players import usernames
from players.models import Player
from players.public import PlayerJson
from unoserver.database.clock import to_ms
from unoserver.database.prepared import rows
from unoserver.reading import Json


class Person(NamedTuple):
    id: str
    username: str
    bot: bool = False
    guest: bool = False

    @classmethod
    def of(cls, player: Player) -> "Person":
        return cls(str(player.id), player.username, player.bot, player.is_guest)

    @property
    def marked_name(self) -> str:
        return usernames.marked(self.username, self.bot)

    def to_json(self) -> PlayerJson:
        return {"id": self.id, "username": self.username, "bot": self.bot}


class LastMove(NamedTuple):
    # That of the first event that it made.
    seq: int
    command: Command


class Snapshot(NamedTuple):
    """A stored game as plain values, which ask the database nothing. A change gives a new one."""

    id: UUID
    visibility: str
    invite_code: str
    created_at: datetime
    seed: bytes
    rated: bool
    wants_rating: bool | None
    name: str
    reserved: bool
    rematch_id: UUID | None
    due_at: datetime | None
    attempts: int
    reminded_turn: int
    marks: Json
    # The engine changes only copies of it.
    table: Table
    head: Head
    receipt: Receipt
    people: Mapping[int, Person]
    organiser: Person | None
    # The ids of those who have an invitation to answer, as of when the game was read.
    invited: tuple[str, ...]
    # The database's time, but never before the last event: a clock can be set back.
    now: int
    # How far `now` is ahead of the database's time, for that reason.
    ahead: int = 0
    # The latest of `TABLE_MOVES`.
    last_move: LastMove | None = None
    # By seat, once the game has finished and `games/results/` has stored them.
    results: tuple[Result, ...] = ()
    # Whether it has yet to follow something that happened to one of its players.
    has_errands: bool = False
    # Whether this transaction holds the game's lock.
    locked: bool = False

    @property
    def is_open_to_anyone(self) -> bool:
        return self.visibility == "public" and not self.reserved

    @property
    def host(self) -> Person | None:
        return self.organiser or self.people.get(self.table.host)

    @property
    def company(self) -> list[Person]:
        """Everyone whose game it is: those seated, and the organiser."""
        return [*self.people.values(), *filter(None, [self.organiser])]

    def is_organiser(self, player_id: UUID | str) -> bool:
        return self.organiser is not None and self.organiser.id == str(player_id)

    def seat_of(self, player: Player) -> int | None:
        return seat_among(self.people, player.id)

    def seat_of_id(self, player_id: UUID | str) -> int | None:
        return seat_among(self.people, player_id)


def load(game_id: UUID) -> Snapshot:
    for row in rows(sql.READ_GAME, game=game_id):
        return snapshot_of(row)
    raise NoSuchGame


def load_with_deleted(game_id: UUID) -> Snapshot:
    """Read a game, and include the deleted accounts that have yet to leave it."""
    return snapshot_of(rows(sql.READ_GAME_WITH_DELETED, game=game_id)[0])


def load_many(ids: list[UUID]) -> list[Snapshot]:
    """Read games in the order given, leaving out those that a later release made."""
    found = []
    for row in rows(sql.READ_GAMES, games=ids):
        with suppress(LaterRelease):
            found.append(snapshot_of(row))
    places = {game_id: place for place, game_id in enumerate(ids)}
    return sorted(found, key=lambda snapshot: places[snapshot.id])


def lock(game_id: UUID) -> Snapshot:
    """Lock the game until the transaction ends, have its errands run, and read it."""
    rows(sql.LOCK_GAME, game=game_id)
    if (game := load(game_id)).has_errands:
        signals.errands_found.send(Snapshot, game=game)
        game = load(game_id)
    return game._replace(locked=True)


def snapshot_of(row: Sequence[Any]) -> Snapshot:
    """Make a snapshot of a row of `sql.READ_GAME`."""
    *stored, hands, people, organiser, invited, has_errands, now, last_move, results = row
    *facts, marks, rules, state, seq, head, key_id, signature = stored
    table = restore(orjson.loads(state), _rules_of(rules), orjson.loads(hands or "[]"))
    receipt = Receipt(str(facts[0]), seq, head.hex(), key_id, signature.hex())
    ahead = max(0, table.at - to_ms(now))
    times = (to_ms(now) + ahead, ahead)
    moved = last_move and _last_move_of(last_move)
    ended = tuple(Result(*it) for it in orjson.loads(results)) if results else ()
    history = (table, Head(seq, receipt.head), receipt)
    unseated = (organiser and Person(*orjson.loads(organiser)), tuple((invited or "").split()))
    company = (people_of(people), *unseated)
    return Snapshot._make(
        (*facts, orjson.loads(marks), *history, *company, *times, moved, ended, has_errands, False)
    )


def _last_move_of(stored: str) -> LastMove:
    seq, at, seat, by, kind, details = orjson.loads(stored)
    if details.keys() - Move._fields:
        raise LaterRelease
    return LastMove(seq, Command(Move(kind, **details), seat, by, at))


# Most games have one of a few sets of rules.
@lru_cache(maxsize=256)
def _rules_of(stored: str) -> Rules:
    return restore_rules(orjson.loads(stored))


def people_of(stored: str | None) -> Mapping[int, Person]:
    return MappingProxyType({seat: Person(*who) for seat, *who in orjson.loads(stored or "[]")})


def seat_among(people: Mapping[int, Person], player_id: UUID | str) -> int | None:
    wanted = str(player_id)
    return next((seat for seat, person in people.items() if person.id == wanted), None)
