"""Asking people to a game by name."""

from uuid import UUID

from django.db import transaction

from games.engine.errors import InvalidTarget
from games.engine.moves import Command, Move
from games.engine.permission import check_command
from games.engine.table import HOST
from games.lobby import departures, invitation_limits
from games.notifications import inbox
from games.notifications.models import Notice
from games.store import sql, writing
from games.store.access import invitation_state, is_kept_out
from games.store.models import Invitation
from games.store.snapshots import Snapshot, lock
from players import names
from players.models import Player
from unoserver.database.prepared import rows
from unoserver.refusals import Invalid, NotAllowed, NotFound

# Their ids go into one notification, which PostgreSQL limits to 8,000 bytes.
MOST_INVITATIONS = 100
# The states of an invitation that its player knows of, and that has not been taken back.
ARRIVED = ("pending", "accepted", "declined")


@transaction.atomic(savepoint=False)
def invite(player: Player, game_id: UUID, username: str | UUID) -> Snapshot:
    """Invite the player who has this name, or this id."""
    game, seat = writing.lock_seat(player, game_id)
    if isinstance(username, UUID):
        if (invitee := Player.objects.filter(pk=username).first()) is None:
            raise Invalid("player", "There is no such player.")
    elif (invitee := names.named(username)) is None:
        raise Invalid("username", "Nobody has that name.")
    return send(game, seat, player, invitee)


def send(game: Snapshot, seat: int, sender: Player, invitee: Player) -> Snapshot:
    """Invite someone to a locked game, unless they have been. A refusal has written nothing."""
    if not rows(sql.KEEP_ACCOUNT, player=str(invitee.id)):
        return game
    invitations, withheld = Invitation.objects.filter(game=game.id), is_kept_out(invitee, game)
    earlier = invitation_state(invitee, game)
    if earlier == "removed" and seat != HOST:
        raise NotAllowed("The host has removed them from this game.")
    # Someone who has declined is not pestered. One who accepted has since left, or is seated.
    if (
        game.seat_of(invitee) is not None
        or earlier in ("pending", "declined")
        or (earlier == "withheld" and withheld)
    ):
        return game
    check_command(game.table, Command(Move("invite"), seat, "player", game.now))
    if invitations.exclude(player=invitee).count() >= MOST_INVITATIONS:
        raise Invalid("username", f"A game can invite at most {MOST_INVITATIONS} people.")
    if earlier != "withheld":
        invitation_limits.check_welcome(sender, invitee)
    sent = {"state": "withheld" if withheld else "pending", "sender": sender}
    Invitation.objects.update_or_create(game_id=game.id, player=invitee, defaults=sent)
    after = writing.carry_out(game, Move("invite"), seat, "player").after
    if not withheld and invitation_limits.may_notify(sender, invitee):
        invitation_limits.drop_dead_notices(invitee)
        inbox.post(after, [(str(invitee.id), "invited")])
    return after


@transaction.atomic
def withdraw(player: Player, game_id: UUID, invitee_id: UUID) -> None:
    """Take back an invitation that is unanswered. The host may, and so may whoever sent it."""
    game, seat = writing.lock_seat(player, game_id)
    theirs = Invitation.objects.filter(game=game.id, player=invitee_id)
    if (invitation := theirs.first()) is None:
        raise NotFound("They have no invitation to this game.")
    if seat != HOST and invitation.sender_id != player.id:
        raise NotAllowed("Only the host, or whoever sent an invitation, may withdraw it.")
    if invitation.state in ("pending", "withheld"):
        # First, as a change wakes only those whose invitation is still pending.
        writing.carry_out(game, Move("withdraw"), seat, "player")
        theirs.update(state="withdrawn")
        if invitation.state == "pending":
            departures.note(game_id, [invitee_id])
        Notice.objects.filter(player=invitee_id, game=game.id, type="invited").delete()
    elif invitation.state == "accepted" and game.seat_of_id(invitee_id) is not None:
        raise InvalidTarget("They have already taken a seat.")


@transaction.atomic(savepoint=False)
def decline(player: Player, game_id: UUID) -> None:
    game = lock(game_id)
    mine = Invitation.objects.filter(game=game.id, player=player, state__in=ARRIVED)
    if not mine.exists() or is_kept_out(player, game):
        raise NotFound("You have no invitation to that game.")
    turn_down(game, player)


def turn_down(game: Snapshot, player: Player) -> None:
    """Decline the player's invitation to a locked game, if it is unanswered, and tell the table."""
    pending = Invitation.objects.filter(game=game.id, player=player, state="pending")
    senders = [str(it) for it in pending.values_list("sender", flat=True)]
    if not pending.update(state="declined") or game.table.status != "waiting":
        return
    # The history names only seats, and whoever declines has none.
    after = writing.carry_out(game, Move("decline"), HOST, "system").after
    departures.note(game.id, [player.id])
    if after.table.has_free_seat:
        asked = [it.id for seat, it in after.people.items() if seat == HOST or it.id in senders]
        inbox.post(after, [(player_id, "invitation_declined") for player_id in asked])


def withhold(invitee: Player, seated: Player) -> None:
    """Keep from a player their invitations to the tables of someone whom a block keeps away."""
    pending = Invitation.objects.filter(player=invitee, state="pending")
    tables = seated.seats.filter(game__status="waiting").values("game")
    for game_id in pending.filter(game__in=tables).values_list("game", flat=True):
        pending.filter(game=game_id).update(state="withheld")
        departures.note(game_id, [invitee.id])
    invitee.notices.filter(type="invited", read=False, game__in=tables).delete()
