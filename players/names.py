"""Giving a player a name, and finding a player by one."""

from datetime import timedelta

from django.db import IntegrityError
from django.db.models import Q

from players import usernames
from players.errors import LimitReached, UsernameTaken
from players.likeness import likeness, look_alike
from players.models import FormerName, Player
from players.reserved_names import is_reserved
from unoserver.database.clock import Now
from unoserver.database.locks import lock_text
from unoserver.refusals import Invalid

HELD_FOR = timedelta(days=30)
# Or one account could hold every good name.
MOST_HELD = 20
_MOST_ALIKE = 100


def save_with_name(player: Player, username: str | None, by_moderator: bool = False) -> None:
    """Save a new or locked player, under this name or else a guest's. Call it in a transaction.

    Only a new name is judged, so a player may keep one that today's rules would refuse.
    """
    if username != player.username:
        if username:
            _claim(player, username, by_moderator)
        old, player.username = player.username, username or usernames.for_a_guest()
        player.folded_username = usernames.folded(player.username)
        player.likeness = likeness(player.username)
        if old and as_seen(old) != as_seen(player.username):
            if username and not by_moderator:
                _require_room(player)
            _hold(player, old, by_moderator)
    try:
        player.save()
    except IntegrityError:
        raise UsernameTaken from None


def _claim(player: Player, username: str, by_moderator: bool) -> None:
    """Refuse a name that the player may not have. Otherwise it is nobody's former name any more."""
    # No unique index can do this, since names from before the rule may look alike.
    lock_text(f"name {likeness(username)}")
    # In this order, so that a name which is given up meanwhile is seen as one or the other.
    rivals = [it.username for it in _much_like(username) if it != player]
    former = FormerName.objects.filter(likeness=likeness(username))
    held = former.filter(held_until__gt=Now())
    rivals += [it.username for it in held.exclude(player=player.pk)[:_MOST_ALIKE]]
    taken_away = [] if by_moderator else former.filter(player=player.pk, taken_away=True)
    if any(_clash(username, it.username) for it in taken_away):
        raise Invalid("username", "A moderator took that name away.")
    if not held.filter(player=player.pk, username=username).exists():
        _judge(username, rivals)
    same = [it.pk for it in former[:_MOST_ALIKE] if as_seen(it.username) == as_seen(username)]
    # Whoever lost it to a moderator still may not take it back.
    former.filter(Q(player=player.pk) | Q(taken_away=False), pk__in=same).delete()


def _judge(username: str, rivals: list[str]) -> None:
    if not usernames.is_all_visible(username):
        raise Invalid("username", "Must not contain blank or invisible characters.")
    if is_reserved(username):
        raise Invalid("username", "That name is not allowed here.")
    for rival in rivals:
        if _clash(username, rival):
            same = usernames.folded(rival) == usernames.folded(username)
            raise UsernameTaken(None if same else "That looks too much like a name that is taken.")


def _clash(one: str, other: str) -> bool:
    return as_seen(one) == as_seen(other) or look_alike(one, other)


def _require_room(player: Player) -> None:
    if player.former_names.filter(held_until__gt=Now()).count() >= MOST_HELD:
        raise LimitReached(f"You have had {MOST_HELD} other names in {HELD_FOR.days} days.")


def _hold(player: Player, username: str, taken_away: bool) -> None:
    player.former_names.create(
        username=username,
        likeness=likeness(username),
        held_until=Now() + HELD_FOR,
        taken_away=taken_away,
    )


def _much_like(username: str) -> list[Player]:
    return list(Player.objects.filter(likeness=likeness(username))[:_MOST_ALIKE])


def named(username: str) -> Player | None:
    """Find a player by their whole name, in any case, and typed with or without its joiners."""
    if exact := Player.objects.filter(folded_username=usernames.folded(username)).first():
        return exact
    near = [it for it in _much_like(username) if as_seen(it.username) == as_seen(username)]
    return near[0] if len(near) == 1 else None


def formerly_named(username: str) -> Player | None:
    """Find the player whom a former name still signs in."""
    signs_in = Q(held_until__gt=Now()) | Q(taken_away=True)
    alike = FormerName.objects.filter(signs_in, likeness=likeness(username)).order_by("-pk")
    same = (it for it in alike[:_MOST_ALIKE] if as_seen(it.username) == as_seen(username))
    return next((it.player for it in same), None)


def as_seen(username: str) -> str:
    """Reduce a name to what all the ways of typing it have in common."""
    return usernames.folded(usernames.visible(username))
