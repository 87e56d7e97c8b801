"""Asking people to a game by name, and to a rematch."""

from uuid import UUID

from django.db import transaction

from games.engine.errors import Invalid
from games.engine.moves import Move
from games.engine.setup import Setup
from games.engine.table import HOST
from games.errors import GameNotOver, NotFound
from games.models import Game, Invitation, sql
from games.notifications import inbox
from games.selectors.snapshots import Snapshot
from games.services import lobby, store
from players import services as accounts
from players.models import Player
from unoserver.database.prepared import rows

# Their ids go into one notification, which PostgreSQL limits to 8,000 bytes.
MOST_INVITATIONS = 100


@transaction.atomic(savepoint=False)
def invite(player: Player, game_id: UUID, username: str) -> Snapshot:
    game, seat = store.lock_seat(player, game_id)
    if (guest := accounts.named(username)) is None:
        raise Invalid("username", "Nobody has that name.")
    return game if game.seat_of(guest) is not None else _invite(game, seat, str(guest.id))


def _invite(game: Snapshot, seat: int, player_id: str) -> Snapshot:
    """Invite a player, but only once to a game, so that one who has declined is not pestered."""
    if not rows(sql.KEEP_ACCOUNT, player=player_id):
        return game
    if not Invitation.objects.get_or_create(game=game.game, player_id=player_id)[1]:
        return game
    if game.game.invitations.count() > MOST_INVITATIONS:
        raise Invalid("username", f"A game can invite at most {MOST_INVITATIONS} people.")
    after = store.carry_out(game, Move("invite"), seat, "player").after
    inbox.post(after, [(player_id, "invited")])
    return after


@transaction.atomic(savepoint=False)
def decline(player: Player, game_id: UUID) -> None:
    game = store.lock(game_id)
    mine = game.game.invitations.filter(player=player)
    if not mine.exists():
        raise NotFound("You have no invitation to that game.")
    if mine.filter(state="pending").update(state="declined") and game.table.status == "waiting":
        # The history names only seats, and whoever declines has none.
        store.carry_out(game, Move("decline"), HOST, "system")


@transaction.atomic(savepoint=False)
def rematch(player: Player, game_id: UUID) -> Snapshot:
    """The first to ask hosts it and invites the others. Whoever asks next joins it."""
    accounts.lock(player)
    old, _ = store.lock_seat(player, game_id)
    if not old.table.over:
        raise GameNotOver("A rematch has to wait until this game is over.")
    if old.game.rematch_id and (new := store.lock(old.game.rematch_id)).table.status != "cancelled":
        return lobby.join_game(player, new.game.id, new.game.invite_code, None)

    bots = tuple(seat.bot for seat in old.table.seats if seat.bot)
    setup = Setup(len(old.table.seats), bots, old.table.rules, old.table.start)
    new = lobby.create_game(player, setup, "private")
    Game.objects.filter(pk=game_id).update(rematch_id=new.game.id)
    for person in old.people.values():
        if person.id != str(player.id):
            new = _invite(new, HOST, person.id)
    return new
