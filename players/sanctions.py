"""What a moderator can do to an account."""

from datetime import datetime

from django.db import transaction

from players import accounts, names, usernames
from players.models import Player
from unoserver.database import announce
from unoserver.database.clock import Now
from unoserver.refusals import Invalid


def ban(player: Player, until: datetime, reason: str) -> None:
    """Refuse the player all but leaving until then, and tell them why. It replaces any ban."""
    if not reason.strip():
        raise Invalid("reason", "The player is shown it, so it cannot be empty.")
    _set_ban(player, until, reason.strip())
    announce.recheck(player.pk)


def lift_ban(player: Player) -> None:
    _set_ban(player, None, "")


def is_banned(player: Player) -> bool:
    return Player.objects.filter(pk=player.pk, banned_until__gt=Now()).exists()


def _set_ban(player: Player, until: datetime | None, reason: str) -> None:
    Player.objects.filter(pk=player.pk).update(banned_until=until, ban_reason=reason)
    player.banned_until, player.ban_reason = until, reason


@transaction.atomic
def rename(player: Player, username: str | None = None) -> Player:
    """Give the player this name, under the usual rules, or with none a guest's."""
    player = accounts.lock(player)
    names.save_with_name(
        player, usernames.cleaned(username) if username else None, by_moderator=True
    )
    return player


@transaction.atomic
def sign_out_everywhere(player: Player) -> None:
    """End every token. A guest with no recovery code, email or provider cannot get back in."""
    accounts.sign_out(player, accounts.lock(player).tokens.all())
