"""Asking people to a game by name, and to a rematch."""

from contextlib import suppress
from uuid import UUID

from django.db import transaction

from games.engine.errors import Invalid, InvalidTarget, NotAllowed
from games.engine.moves import Command, Move
from games.engine.permission import check_command
from games.engine.setup import Setup
from games.engine.table import HOST
from games.errors import GameNotOver, NotFound
from games.models import Game, Invitation, Notice, sql
from games.notifications import inbox
from games.selectors.snapshots import Snapshot
from games.services import floods, lobby, store
from players import services as accounts
from players.errors import LimitReached
from players.models import Player
from unoserver.database.prepared import rows

# Their ids go into one notification, which PostgreSQL limits to 8,000 bytes.
MOST_INVITATIONS = 100
# The states of an invitation that its player knows of, and that has not been taken back.
ARRIVED = ("pending", "accepted", "declined")


@transaction.atomic(savepoint=False)
def invite(player: Player, game_id: UUID, username: str | UUID) -> Snapshot:
    """Invite the player who has this name, or this id."""
    game, seat = store.lock_seat(player, game_id)
    if isinstance(username, UUID):
        if (invitee := Player.objects.filter(pk=username).first()) is None:
            raise Invalid("player", "There is no such player.")
    elif (invitee := accounts.named(username)) is None:
        raise Invalid("username", "Nobody has that name.")
    return game if game.seat_of(invitee) is not None else send(game, seat, player, invitee)


def send(game: Snapshot, seat: int, sender: Player, invitee: Player) -> Snapshot:
    """Invite someone to a locked game, unless they have been. A refusal has written nothing."""
    if not rows(sql.KEEP_ACCOUNT, player=str(invitee.id)):
        return game
    invitations, withheld = game.game.invitations, game.shuns(invitee)
    earlier = invitations.filter(player=invitee).values_list("state", flat=True).first()
    if earlier == "removed" and seat != HOST:
        raise NotAllowed("The host has removed them from this game.")
    # Someone who has declined is not pestered.
    if earlier in ("pending", "accepted", "declined") or (earlier == "withheld" and withheld):
        return game
    check_command(game.table, Command(Move("invite"), seat, "player", game.now))
    if invitations.exclude(player=invitee).count() >= MOST_INVITATIONS:
        raise Invalid("username", f"A game can invite at most {MOST_INVITATIONS} people.")
    if earlier != "withheld":
        floods.check_welcome(sender, invitee)
    sent = {"state": "withheld" if withheld else "pending", "sender": sender}
    Invitation.objects.update_or_create(game=game.game, player=invitee, defaults=sent)
    after = store.carry_out(game, Move("invite"), seat, "player").after
    if not withheld and floods.may_notify(sender, invitee):
        floods.drop_dead_notices(invitee)
        inbox.post(after, [(str(invitee.id), "invited")])
    return after


@transaction.atomic
def withdraw(player: Player, game_id: UUID, invitee_id: UUID) -> None:
    """Take back an invitation that is unanswered. The host may, and so may whoever sent it."""
    game, seat = store.lock_seat(player, game_id)
    theirs = game.game.invitations.filter(player=invitee_id)
    if (invitation := theirs.first()) is None:
        raise NotFound("They have no invitation to this game.")
    if seat != HOST and invitation.sender_id != player.id:
        raise NotAllowed("Only the host, or whoever sent an invitation, may withdraw it.")
    if invitation.state in ("pending", "withheld"):
        # First, as a change wakes only those whose invitation is still pending.
        store.carry_out(game, Move("withdraw"), seat, "player")
        theirs.update(state="withdrawn")
        Notice.objects.filter(player=invitee_id, game=game.game, type="invited").delete()
    elif invitation.state == "accepted" and game.seat_of_id(invitee_id) is not None:
        raise InvalidTarget("They have already taken a seat.")


@transaction.atomic(savepoint=False)
def decline(player: Player, game_id: UUID) -> None:
    game = store.lock(game_id)
    mine = game.game.invitations.filter(player=player, state__in=ARRIVED)
    if not mine.exists() or game.shuns(player):
        raise NotFound("You have no invitation to that game.")
    if mine.filter(state="pending").update(state="declined") and game.table.status == "waiting":
        # The history names only seats, and whoever declines has none.
        store.carry_out(game, Move("decline"), HOST, "system")


@transaction.atomic(savepoint=False)
def rematch(player: Player, game_id: UUID) -> Snapshot:
    """The first to ask hosts it and invites the others. Whoever asks next joins it.

    Someone whom a block keeps from that table gets one of their own, as if they had asked first.
    """
    accounts.lock(player)
    old, seat = store.lock_seat(player, game_id)
    if not old.table.over:
        raise GameNotOver("A rematch has to wait until this game is over.")
    my_seat = old.game.seats.filter(number=seat)
    own, shared = _offered(my_seat.get().own_rematch_id), _offered(old.game.rematch_id)
    if (new := own or shared) and not new.shuns(player):
        return lobby.join_game(player, new.game.id, new.game.invite_code, None)

    bots = tuple(seat.bot for seat in old.table.seats if seat.bot)
    setup = Setup(len(old.table.seats), bots, old.table.rules, old.table.start)
    new = lobby.create_game(player, setup, "private")
    if shared:
        my_seat.update(own_rematch_id=new.game.id)
    else:
        Game.objects.filter(pk=game_id).update(rematch_id=new.game.id)
    # In the order of their ids, since each is locked.
    for invitee in Player.objects.filter(seats__game=game_id).exclude(pk=player.pk).order_by("pk"):
        # Whoever takes no invitation can still join by asking for the rematch.
        with suppress(NotAllowed, LimitReached):
            new = send(new, HOST, player, invitee)
    return new


def _offered(rematch_id: UUID | None) -> Snapshot | None:
    game = store.lock(rematch_id) if rematch_id else None
    return game if game and game.table.status != "cancelled" else None
