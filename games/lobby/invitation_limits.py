"""How many invitations may wait for one player, and how many of them may ring their phone.

A *stranger* is someone whom the player has neither listed as a friend nor finished a game with.
Accounts cost nothing, so strangers share their limits.
"""

from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet

from games.social.models import Friend
from games.social.opponents import have_played
from games.store.lists import standing_invitations
from games.store.models import Invitation
from games.store.models.seats import UNANSWERED
from players import limits, sanctions
from players.errors import LimitReached, RateLimited
from players.models import Player
from unoserver.database import clock
from unoserver.database.locks import lock_text
from unoserver.refusals import NotAllowed

MOST_FROM_ONE = 3
MOST_FROM_GUESTS = 5
MOST_FROM_STRANGERS = 10
NOTICES = limits.Rate("notices of invitations", 20, 3600)
# Dead notices are looked for at each invitation, so a flood leaves few that are older.
_RECENT = timedelta(days=1)


def check_welcome(sender: Player, invitee: Player) -> None:
    """Refuse an invitation that the invitee does not take, or has no room for.

    It never asks about blocks, so a blocked sender is answered as anyone else would be.
    """
    welcome = invitee.takes_invitations_from
    unwelcome = welcome == "nobody" or (welcome == "friends" and not _is_friend(sender, invitee))
    if unwelcome or sanctions.is_banned(invitee):
        raise NotAllowed("They are not taking invitations. Send them the link.")
    # Not the account's lock, which is taken before a game's and never after.
    lock_text(f"invitee {invitee.id}")
    if not settings.UNO_RATE_LIMITS:
        return
    unanswered = Invitation.objects.filter(player=invitee, state__in=UNANSWERED)
    waiting = unanswered.filter(game__status="waiting")
    if waiting.filter(sender=sender).count() >= MOST_FROM_ONE:
        raise LimitReached(f"They have yet to answer {MOST_FROM_ONE} invitations of yours.")
    if _is_stranger(sender, invitee):
        shown = waiting.filter(game__in=standing_invitations(invitee))
        strange = _from_strangers(shown, invitee)
        guests = strange.filter(sender__password_hash="")
        if strange.count() >= MOST_FROM_STRANGERS or (
            sender.is_guest and guests.count() >= MOST_FROM_GUESTS
        ):
            raise LimitReached("They have too many invitations waiting. Send them the link.")


def may_notify(sender: Player, invitee: Player) -> bool:
    """Count a notice, and say if it may go. Cancelling and inviting again would never stop."""
    if _is_friend(sender, invitee):
        return True
    source = "strangers" if _is_stranger(sender, invitee) else sender.id
    try:
        limits.count(NOTICES, f"{invitee.id} from {source}")
    except RateLimited:
        return False
    return True


def drop_dead_notices(invitee: Player) -> None:
    """Delete the recent notices of invitations that no longer stand, and were not taken up."""
    invited = invitee.notices.filter(type="invited", created_at__gt=clock.now() - _RECENT)
    taken_up = Exists(invitee.seats.filter(game=OuterRef("game")))
    invited.exclude(taken_up).exclude(game__in=standing_invitations(invitee)).delete()


def _is_friend(sender: Player, invitee: Player) -> bool:
    return Friend.objects.filter(owner=invitee, player=sender).exists()


def _is_stranger(sender: Player, invitee: Player) -> bool:
    return (
        not _is_friend(sender, invitee) and not have_played(invitee).filter(player=sender).exists()
    )


def _from_strangers(invitations: QuerySet[Invitation], invitee: Player) -> QuerySet[Invitation]:
    friend = Friend.objects.filter(owner=invitee, player=OuterRef("sender"))
    opponent = have_played(invitee).filter(player=OuterRef("sender"))
    return invitations.filter(~Exists(friend), ~Exists(opponent))
