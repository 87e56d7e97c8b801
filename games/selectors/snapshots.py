"""A game with its hands and its people, as of one instant."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

import orjson
from django.db import DEFAULT_DB_ALIAS

from games.audit.chain import Head
from games.audit.receipts import Receipt
from games.engine.errors import LaterRelease
from games.engine.moves import Command, Move
from games.engine.rules import Rules
from games.engine.saving import restore, restore_rules
from games.engine.table import Table
from games.errors import LeftOut, NotFound
from games.models import Game, sql
from games.models.clock import to_ms
from games.selectors.blocks import kept_apart
from players import usernames
from players.models import Player
from players.tokens import digest_of
from unoserver.database.prepared import rows


class Person(NamedTuple):
    id: str
    username: str
    bot: bool = False

    @classmethod
    def of(cls, player: Player) -> "Person":
        return cls(str(player.id), player.username, player.bot)

    @property
    def marked_name(self) -> str:
        return usernames.marked(self.username, self.bot)


class LastMove(NamedTuple):
    # That of the first event that it made.
    seq: int
    command: Command


@dataclass(frozen=True)
class Snapshot:
    game: Game
    table: Table
    head: Head
    # None only while a game is being made.
    receipt: Receipt | None
    people: dict[int, Person]
    # The database's time, but never before the last event: a clock can be set back.
    now: int
    # How far `now` is ahead of the database's time, for that reason.
    ahead: int = 0
    # Whether this transaction holds the game's lock.
    locked: bool = False
    # The latest of `TABLE_MOVES`.
    last_move: LastMove | None = None

    @property
    def seed(self) -> bytes:
        return bytes(self.game.seed)

    def seat_of(self, player: Player) -> int | None:
        return self.seat_of_id(player.id)

    def seat_of_id(self, player_id: UUID) -> int | None:
        return _seat_among(self.people, player_id)

    def viewer(self, player: Player) -> int | None:
        """Give the player's seat, or None for a spectator, unless the game is hidden from them.

        A private game is hidden from outsiders, and any game from one whom a block keeps out.
        """
        if (seat := self.seat_of(player)) is None:
            if self.shuns(player):
                raise NotFound
            if self.game.visibility != "public" and not self.invites(player):
                raise self._refusal_of(player)
        return seat

    def _refusal_of(self, player: Player) -> NotFound:
        """Tell someone who was once let see the game why they no longer are."""
        states = self.game.invitations.filter(player=player).values_list("state", flat=True)
        match states.first(), self.table.status:
            case "removed", _:
                return LeftOut("removed")
            case "pending", "cancelled":
                return LeftOut("cancelled")
            case "pending", _:
                return LeftOut("started")
        return NotFound()

    def shuns(self, player: Player) -> bool:
        """Say whether a block keeps the player from this table. None takes a seat away."""
        return self.seat_of(player) is None and _shun(self.people, player.id)

    def invites(self, player: Player) -> bool:
        pending = self.game.invitations.filter(player=player, state="pending")
        return self.table.status == "waiting" and pending.exists()


def load(game_id: UUID) -> Snapshot:
    for row in rows(sql.READ_GAME, game=game_id):
        return snapshot_of(row)
    raise NotFound


def load_many(ids: list[UUID]) -> list[Snapshot]:
    """Read games in the order given, leaving out those that a later release made."""
    found = []
    for row in rows(sql.READ_GAMES, games=ids):
        with suppress(LaterRelease):
            found.append(snapshot_of(row))
    places = {game_id: place for place, game_id in enumerate(ids)}
    return sorted(found, key=lambda snapshot: places[snapshot.game.id])


def load_locked(game_id: UUID) -> Snapshot:
    rows(sql.LOCK_GAME, game=game_id)
    return replace(load(game_id), locked=True)


def snapshot_of(row: Sequence[Any]) -> Snapshot:
    """Make a snapshot of a row of `sql.READ_GAME`."""
    *columns, hands, people, now, last_move = row
    game: Any = Game.from_db(DEFAULT_DB_ALIAS, sql.GAME_COLUMNS, columns)
    rules = _rules_of(game.rules)
    game.rules, game.state = orjson.loads(game.rules), orjson.loads(game.state)
    table = restore(game.state, rules, orjson.loads(hands or "[]"))
    head = Head(game.seq, game.head.hex())
    receipt = game.receipt(game.id, *head)
    ahead = max(0, table.at - to_ms(now))
    now, last_move = to_ms(now) + ahead, last_move and _last_move_of(last_move)
    return Snapshot(game, table, head, receipt, _people_of(people), now, ahead, False, last_move)


def _last_move_of(stored: str) -> LastMove:
    seq, at, seat, by, kind, details = orjson.loads(stored)
    if details.keys() - Move._fields:
        raise LaterRelease
    return LastMove(seq, Command(Move(kind, **details), seat, by, at))


# Most games have one of a few sets of rules.
@lru_cache(maxsize=256)
def _rules_of(stored: str) -> Rules:
    return restore_rules(orjson.loads(stored))


def _people_of(stored: str | None) -> dict[int, Person]:
    return {seat: Person(*person) for seat, *person in orjson.loads(stored or "[]")}


class Revision(NamedTuple):
    """Enough of a game to tell whether a viewer's copy of it is still good."""

    seq: int
    viewer: int | None
    people: dict[int, Person]


def revision_for_token(token: str, game_id: UUID) -> Revision | None:
    """Read a game's revision, if the token is valid and its player plainly may see the game."""
    found = rows(sql.READ_REVISION, digest=digest_of(token), game=game_id)
    for player_id, seq, visibility, stored in found:
        people = _people_of(stored)
        seat = _seat_among(people, player_id)
        if seat is not None or (visibility == "public" and not _shun(people, player_id)):
            return Revision(seq, seat, people)
    return None


def _shun(people: dict[int, Person], player_id: UUID) -> bool:
    return kept_apart(player_id, (person.id for person in people.values()))


def _seat_among(people: dict[int, Person], player_id: UUID) -> int | None:
    wanted = str(player_id)
    return next((seat for seat, person in people.items() if person.id == wanted), None)


def load_for(player: Player, game_id: UUID) -> tuple[Snapshot, int | None]:
    """Read a game that the player may see, with their seat in it."""
    snapshot = load(game_id)
    return snapshot, snapshot.viewer(player)


def load_by_invite(code: str, player: Player | None = None) -> Snapshot:
    for game_id in Game.objects.filter(invite_code=code).values_list("pk", flat=True):
        game = load(game_id)
        if not (player and game.shuns(player)):
            return game
    raise NotFound("There is no game with that invite code.")
