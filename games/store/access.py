"""Who may see a game, and from which seat.

A private game is hidden from outsiders, and any game from someone whom a block keeps out. Until a
game is over, a `read` token sees it as a spectator.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import IsNull

from games.blocks.blocking import kept_apart, kept_apart_from
from games.blocks.models import Block
from games.store import sql
from games.store.errors import LeftOut, NoSuchGame, NotSeated
from games.store.models import Invitation, Seat
from games.store.snapshots import Person, Snapshot, load, people_of, seat_among
from players.models import Player, Token
from players.tokens import digest_of
from unoserver.database.prepared import rows

Watchers = Callable[[Player, Snapshot], bool]
_WATCHERS: list[Watchers] = []


def lets_watch(may_watch: Watchers) -> Watchers:
    """Register a later feature's reason to let someone watch a game, even despite a block."""
    _WATCHERS.append(may_watch)
    return may_watch


def admit(player: Player, game: Snapshot) -> int | None:
    """Give the player's seat, or None for a spectator, unless the game is hidden from them."""
    if (seat := game.seat_of(player)) is None and not game.is_organiser(player.id):
        if any(may_watch(player, game) for may_watch in _WATCHERS):
            return None
        if is_kept_out(player, game):
            raise _refusal_by_block(player, game)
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
        case "removed" | "withdrawn" | "declined" | "left" as state, _:
            return LeftOut(state)
        case "accepted", _:
            return LeftOut("left")
        case "pending", "cancelled":
            return LeftOut("cancelled")
        case "pending", _:
            return LeftOut("started")
    return NoSuchGame()


def _refusal_by_block(player: Player, game: Snapshot) -> NoSuchGame:
    """Name a block to the one who made it, if they knew of the game. The other is never told."""
    theirs = Block.objects.filter(owner=player, player__in=[it.id for it in game.company])
    knew = game.visibility == "public" or invitation_state(player, game)
    return LeftOut("blocked") if knew and theirs.exists() else NoSuchGame()


def invitation_state(player: Player, game: Snapshot) -> str | None:
    theirs = Invitation.objects.filter(game=game.id, player=player)
    return theirs.values_list("state", flat=True).first()


def is_invited(player: Player, game: Snapshot) -> bool:
    return str(player.id) in game.invited


def is_kept_out(player: Player, game: Snapshot) -> bool:
    """Say whether a block keeps the player from this table. None takes a seat away."""
    company = [person.id for person in game.company]
    return str(player.id) not in company and kept_apart(player.id, company)


def hidden_from(player: Player) -> Q:
    """Match the games that a block hides from the player. It is `is_kept_out` for lists."""
    seats = Seat.objects.filter(game=OuterRef("pk"))
    blocked = _has_any(seats.filter(kept_apart_from(player, OuterRef("player"))))
    blocked_by_organiser = kept_apart_from(player, OuterRef("organiser"))
    is_mine = _has_any(seats.filter(player=player)) | Q(organiser=player, organiser__isnull=False)
    return (blocked | Q(blocked_by_organiser, organiser__isnull=False)) & ~is_mine


def _has_any(seats: QuerySet[Seat]) -> Q:
    """Ask of each game in turn. Given EXISTS, the planner may read every seat that there is."""
    return Q(IsNull(Subquery(seats.values("number")[:1]), False))


def load_for(player: Player, game_id: UUID) -> Snapshot:
    """Read a game that the player may see."""
    admit(player, game := load(game_id))
    return game


def only_watches(scope: str, game: Snapshot) -> bool:
    return scope == "read" and not game.table.over


class Viewer(NamedTuple):
    """What decides the Game that someone is shown. By default, a stranger who watches."""

    seat: int | None = None
    sees_name: bool = False
    sees_code: bool = False

    def name_of(self, game: Snapshot) -> str | None:
        return game.name if game.name and self.sees_name else None


def viewer_for(player_id: UUID | str, game: Snapshot, watching: bool = False) -> Viewer:
    """Say how a player sees a game, or with `watching` how their `read` token does."""
    seat = game.seat_of_id(player_id)
    if seat is None and not game.is_organiser(player_id):
        return Viewer(sees_name=str(player_id) in game.invited)
    return Viewer(sees_name=True) if watching else Viewer(seat, True, True)


def viewer_of(device: Token, game: Snapshot) -> Viewer:
    """Say how a device sees a game. Every route that `read` reaches asks here."""
    return viewer_for(device.player_id, game, only_watches(device.scope, game))


class Revision(NamedTuple):
    """Enough of a game to tell whether a viewer's copy of it is still good."""

    seq: int
    viewer: int | None
    people: Mapping[int, Person]
    organiser: Person | None = None


def revision_for_token(token: str, game_id: UUID) -> Revision | None:
    """Read a game's revision, if the token is valid and its player plainly may see the game."""
    found = rows(sql.READ_REVISION, digest=digest_of(token), game=game_id)
    for player_id, seq, visibility, stored in found:
        people = people_of(stored)
        seat, ids = seat_among(people, player_id), (person.id for person in people.values())
        if seat is not None or (visibility == "public" and not kept_apart(player_id, ids)):
            return Revision(seq, seat, people)
    return None
