"""Who may see a game, and from which seat.

A private game is hidden from outsiders, and any game from someone whom a block keeps out. Until a
game is over, a `read` token sees it as a spectator.
"""

from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from games.blocks.blocking import kept_apart, kept_apart_from
from games.store import sql
from games.store.errors import LeftOut, NoSuchGame, NotSeated
from games.store.models import Invitation, Seat
from games.store.snapshots import Person, Snapshot, load, people_of, seat_among
from players.models import Player, Token
from players.tokens import digest_of
from unoserver.database.prepared import rows


def admit(player: Player, game: Snapshot) -> int | None:
    """Give the player's seat, or None for a spectator, unless the game is hidden from them."""
    if (seat := game.seat_of(player)) is None:
        if is_kept_out(player, game):
            raise NoSuchGame
        if game.visibility != "public" and not is_invited(player, game):
            raise _refusal_of(player, game)
    return seat


def require_seat(player: Player, game: Snapshot) -> int:
    if (seat := admit(player, game)) is None:
        raise NotSeated
    return seat


def _refusal_of(player: Player, game: Snapshot) -> NoSuchGame:
    """Tell someone who was once let see the game why they no longer are."""
    match invitation_state(player, game), game.table.status:
        case "removed", _:
            return LeftOut("removed")
        case "pending", "cancelled":
            return LeftOut("cancelled")
        case "pending", _:
            return LeftOut("started")
    return NoSuchGame()


def invitation_state(player: Player, game: Snapshot) -> str | None:
    theirs = Invitation.objects.filter(game=game.id, player=player)
    return theirs.values_list("state", flat=True).first()


def is_invited(player: Player, game: Snapshot) -> bool:
    return game.table.status == "waiting" and invitation_state(player, game) == "pending"


def is_kept_out(player: Player, game: Snapshot) -> bool:
    """Say whether a block keeps the player from this table. None takes a seat away."""
    return game.seat_of(player) is None and _has_block(game.people, player.id)


def _has_block(people: Mapping[int, Person], player_id: UUID) -> bool:
    return kept_apart(player_id, (person.id for person in people.values()))


def hidden_from(player: Player) -> Q:
    """Match the games that a block hides from the player. It is `is_kept_out` for lists."""
    seats = Seat.objects.filter(game=OuterRef("pk"))
    blocked = seats.filter(kept_apart_from(player, OuterRef("player")))
    return Q(Exists(blocked), ~Exists(seats.filter(player=player)))


def load_for(player: Player, game_id: UUID) -> Snapshot:
    """Read a game that the player may see."""
    admit(player, game := load(game_id))
    return game


def only_watches(scope: str, game: Snapshot) -> bool:
    return scope == "read" and not game.table.over


def viewer_of(device: Token, game: Snapshot) -> int | None:
    """Find the seat from which a device sees a game. Every route that `read` reaches asks here."""
    return None if only_watches(device.scope, game) else game.seat_of(device.player)


class Revision(NamedTuple):
    """Enough of a game to tell whether a viewer's copy of it is still good."""

    seq: int
    viewer: int | None
    people: Mapping[int, Person]


def revision_for_token(token: str, game_id: UUID) -> Revision | None:
    """Read a game's revision, if the token is valid and its player plainly may see the game."""
    found = rows(sql.READ_REVISION, digest=digest_of(token), game=game_id)
    for player_id, seq, visibility, stored in found:
        people = people_of(stored)
        seat = seat_among(people, player_id)
        if seat is not None or (visibility == "public" and not _has_block(people, player_id)):
            return Revision(seq, seat, people)
    return None
