"""After a restore: whoever has since been banned leaves their waiting tables again."""

from django.db import transaction
from django.dispatch import receiver

from games.lobby.leaving import remove_from_waiting_games
from players import accounts
from players.models import Player
from unoserver.database.clock import Now
from unoserver.restoring import catching_up


@receiver(catching_up)
def unseat_the_banned(**_: object) -> None:
    """Follow the bans that `players`, the first of the features, has just copied."""
    for player in Player.objects.filter(banned_until__gt=Now()):
        with transaction.atomic():
            remove_from_waiting_games(accounts.lock(player))
