"""Giving a player a name, and finding a player by one."""

from django.db import IntegrityError

from players import usernames
from players.errors import UsernameTaken
from players.likeness import likeness, look_alike
from players.models import Player
from players.reserved_names import is_reserved
from unoserver.database.locks import lock_text
from unoserver.refusals import Invalid

_MOST_ALIKE = 100


def save_with_name(player: Player, username: str | None) -> None:
    """Save a new or locked player, under this name or else a guest's. Call it in a transaction.

    Only a new name is judged, so a player may keep one that today's rules would refuse.
    """
    if username != player.username:
        if username:
            _judge(player, username)
        player.username = username or usernames.for_a_guest()
        player.folded_username = usernames.folded(player.username)
        player.likeness = likeness(player.username)
    try:
        player.save()
    except IntegrityError:
        raise UsernameTaken from None


def _judge(player: Player, username: str) -> None:
    if not usernames.is_all_visible(username):
        raise Invalid("username", "Must not contain blank or invisible characters.")
    if is_reserved(username):
        raise Invalid("username", "That name is not allowed here.")
    # No unique index can do this, since names from before the rule may look alike.
    lock_text(f"name {likeness(username)}")
    for other in _much_like(username):
        if other != player and look_alike(username, other.username):
            same = other.folded_username == usernames.folded(username)
            raise UsernameTaken(None if same else "That looks too much like a name that is taken.")


def _much_like(username: str) -> list[Player]:
    return list(Player.objects.filter(likeness=likeness(username))[:_MOST_ALIKE])


def named(username: str) -> Player | None:
    """Find a player by their whole name, in any case, and typed with or without its joiners."""
    if exact := Player.objects.filter(folded_username=usernames.folded(username)).first():
        return exact
    near = [it for it in _much_like(username) if as_seen(it.username) == as_seen(username)]
    return near[0] if len(near) == 1 else None


def as_seen(username: str) -> str:
    """Reduce a name to what all the ways of typing it have in common."""
    return usernames.folded(usernames.visible(username))
