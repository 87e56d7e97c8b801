"""Asking people to a game by name."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from games.blocks.models import Block
from games.engine.errors import InvalidTarget
from games.engine.moves import Move
from games.engine.table import HOST
from games.lobby import departures, invitation_limits
from games.lobby.hosts import Actor
from games.notifications import inbox
from games.notifications.models import Notice
from games.store import lists, sql, writing
from games.store.access import is_kept_out
from games.store.models import Game, Invitation
from games.store.models.seats import UNANSWERED
from games.store.snapshots import Snapshot, lock
from players import names
from players.errors import LimitReached
from players.models import Player
from unoserver.database.clock import from_ms
from unoserver.database.prepared import rows
from unoserver.refusals import Invalid, NotAllowed, NotFound

# Their ids go into one notification, which PostgreSQL limits to 8,000 bytes.
MOST_INVITATIONS = 100
# The states of an invitation that its player knows of, and that has not been taken back.
ARRIVED = ("pending", "accepted", "declined")


@transaction.atomic(savepoint=False)
def invite(player: Player, game_id: UUID, name_or_id: str | UUID) -> Snapshot:
    game = lock(game_id)
    sender = Actor.at(game, player)
    if isinstance(name_or_id, UUID):
        if (invitee := Player.objects.filter(pk=name_or_id).first()) is None:
            raise Invalid("player", "There is no such player.")
    elif (invitee := names.named(name_or_id)) is None:
        raise Invalid("username", "Nobody has that name.")
    return send(game, sender, invitee)


def invite_all(made: Snapshot, host: Player, player_ids: Sequence[UUID]) -> Snapshot:
    """Invite these players to a game that is being made. A refusal names the player."""
    found = Player.objects.in_bulk(player_ids)
    for index, player_id in enumerate(player_ids):
        if player_id not in found:
            raise Invalid(f"players.{index}", "There is no such player.")
    if found and not made.table.has_free_seat:
        raise Invalid("players", "No seat is left for them.")
    # In the order of their ids, since inviting locks each.
    for _, invitee in sorted(found.items()):
        try:
            made = send(made, Actor.at(made, host), invitee)
        except (NotAllowed, LimitReached) as refusal:
            raise type(refusal)(f"{invitee.username}: {refusal.detail}") from None
    return made


def send(game: Snapshot, actor: Actor, invitee: Player) -> Snapshot:
    """Invite someone to a locked game, unless they have been. A refusal has written nothing."""
    if not rows(sql.KEEP_ACCOUNT, player=str(invitee.id)) or game.seat_of(invitee) is not None:
        return game
    sender, withheld = actor.player, is_kept_out(invitee, game)
    invitations = Invitation.objects.filter(game=game.id).exclude(state="left")
    theirs = invitations.filter(player=invitee).values_list("state", "holds_seat")
    earlier, held = theirs.first() or ("", False)
    if game.is_organiser(invitee.id):
        raise NotAllowed("They host this game without a seat.")
    if Block.objects.filter(owner=sender, player=invitee).exists():
        raise NotAllowed("You have blocked them.")
    if earlier == "removed" and not actor.is_host:
        raise NotAllowed("The host has removed them from this game.")
    stands = earlier == "pending" or (earlier == "withheld" and withheld)
    # Someone who has declined is not pestered. The host's invitation replaces another's.
    if earlier == "declined" or (stands and (held or not actor.is_host)):
        return game
    actor.check(game, Move("invite"))
    if invitations.exclude(player=invitee).count() >= MOST_INVITATIONS:
        raise Invalid("username", f"A game can invite at most {MOST_INVITATIONS} people.")
    if earlier != "withheld" or stands:
        invitation_limits.check_welcome(sender, invitee)
    sent = {
        "state": "withheld" if withheld else "pending",
        "sender": sender,
        "sent_at": from_ms(game.now),
        "holds_seat": actor.is_host,
    }
    Invitation.objects.update_or_create(game_id=game.id, player=invitee, defaults=sent)
    after = actor.make(game, Move("invite"))
    if not withheld and invitation_limits.may_notify(sender, invitee):
        invitation_limits.drop_dead_notices(invitee)
        inbox.post(after, [(str(invitee.id), "invited")])
    return after


@transaction.atomic
def withdraw(player: Player, game_id: UUID, invitee_id: UUID) -> None:
    """Take back an invitation that is unanswered. The host may, and so may whoever sent it."""
    game = lock(game_id)
    actor = Actor.at(game, player)
    theirs = Invitation.objects.filter(game=game.id, player=invitee_id).exclude(state="left")
    if (invitation := theirs.first()) is None:
        raise NotFound("They have no invitation to this game.")
    if not actor.is_host and invitation.sender_id != player.id:
        raise NotAllowed("Only the host, or whoever sent an invitation, may withdraw it.")
    if invitation.state in UNANSWERED:
        # First, as a change wakes only those whose invitation is still pending.
        actor.make(game, Move("withdraw"))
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
        asked = [it.id for it in after.company if it == after.host or it.id in senders]
        inbox.post(after, [(player_id, "invitation_declined") for player_id in asked])


def withhold(invitee: Player, other: Player) -> None:
    """Keep from a player their invitations to the tables of someone whom a block keeps away."""
    pending = Invitation.objects.filter(player=invitee, state="pending")
    tables = Game.objects.filter(
        Q(organiser=other) | Q(pk__in=lists.unfinished_seats(other.id).values("game")),
        status="waiting",
        invitations__player=invitee,
    )
    for game_id in pending.filter(game__in=tables).values_list("game", flat=True):
        pending.filter(game=game_id).update(state="withheld")
        departures.note(game_id, [invitee.id])
    invitee.notices.filter(type="invited", read=False, game__in=tables).delete()
