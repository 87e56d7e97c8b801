"""Asking people to a game by name."""

from uuid import UUID

from django.db import transaction

from games.engine.errors import Invalid, InvalidTarget, NotAllowed
from games.engine.moves import Command, Move
from games.engine.permission import check_command
from games.engine.table import HOST
from games.engine.words import UNFINISHED
from games.errors import NotFound
from games.models import Invitation, Notice, sql
from games.notifications import inbox
from games.selectors.snapshots import Snapshot
from games.services import departures, floods, store
from players import services as accounts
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
    return send(game, seat, player, invitee)


def send(game: Snapshot, seat: int, sender: Player, invitee: Player) -> Snapshot:
    """Invite someone to a locked game, unless they have been. A refusal has written nothing."""
    if not rows(sql.KEEP_ACCOUNT, player=str(invitee.id)):
        return game
    invitations, withheld = game.game.invitations, game.shuns(invitee)
    earlier = invitations.filter(player=invitee).values_list("state", flat=True).first()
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
        if invitation.state == "pending":
            departures.note(game_id, [invitee_id])
        Notice.objects.filter(player=invitee_id, game=game.game, type="invited").delete()
    elif invitation.state == "accepted" and game.seat_of_id(invitee_id) is not None:
        raise InvalidTarget("They have already taken a seat.")


@transaction.atomic(savepoint=False)
def decline(player: Player, game_id: UUID) -> None:
    game = store.lock(game_id)
    mine = game.game.invitations.filter(player=player, state__in=ARRIVED)
    if not mine.exists() or game.shuns(player):
        raise NotFound("You have no invitation to that game.")
    turn_down(game, player)


def turn_down(game: Snapshot, player: Player) -> None:
    """Decline the player's invitation to a locked game, if it is unanswered, and tell the table."""
    pending = game.game.invitations.filter(player=player, state="pending")
    senders = [str(it) for it in pending.values_list("sender", flat=True)]
    if not pending.update(state="declined") or game.table.status != "waiting":
        return
    # The history names only seats, and whoever declines has none.
    after = store.carry_out(game, Move("decline"), HOST, "system").after
    departures.note(game.game.id, [player.id])
    if after.table.has_free_seat:
        asked = [it.id for seat, it in after.people.items() if seat == HOST or it.id in senders]
        inbox.post(after, [(player_id, "invitation_declined") for player_id in asked])


def lock_games_awaiting(player: Player) -> list[tuple[Snapshot, int | None]]:
    """Lock, in order against deadlock, each running game that the player is in or invited to."""
    seated = player.seats.filter(game__status__in=UNFINISHED).values_list("game")
    invited = Invitation.objects.filter(player=player, state="pending", game__status="waiting")
    games = [
        store.lock(game_id) for (game_id,) in sorted(seated.union(invited.values_list("game")))
    ]
    return [(game, game.seat_of(player)) for game in games if not game.table.over]
