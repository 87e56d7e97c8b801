"""Starting over: a device whose owner has lost every way in waits, and is then fresh once.

Any sign of the owner elsewhere cancels it, so a thief gains nothing unless they stay away.
"""

from datetime import timedelta

from django.db import transaction
from django.dispatch import Signal

from players import accounts, alerts, codes, tokens
from players.models import Player, Token
from unoserver.database import clock
from unoserver.refusals import Invalid

WAIT = timedelta(days=14)

# Sent with the locked `player`.
start_over_asked = Signal()


@transaction.atomic
def ask(device: Token) -> None:
    """Begin the wait, unless this device is waiting already."""
    player = accounts.lock_device(device)
    if player.start_over_device != device.pk:
        player.start_over_device, player.start_over_at = device.pk, clock.now() + WAIT
        player.save()
        alerts.send(player, "start_over")
        start_over_asked.send(Player, player=player)


@transaction.atomic
def finish(device: Token) -> bool:
    """Make the device fresh if its wait is over, and say whether it was."""
    due = Player.objects.filter(
        pk=device.player_id, start_over_device=device.pk, start_over_at__lte=clock.Now()
    )
    if not due.update(start_over_device=None, start_over_at=None):
        return False
    device.player.codes.filter(purpose="start_over").delete()
    tokens.make_fresh(device)
    return True


@transaction.atomic
def cancel_with(typed: str) -> None:
    """Cancel by a mail's code, which is left to expire so that a repeat succeeds."""
    if (player := codes.lock_owner(typed, "start_over")) is None:
        raise Invalid("code", "That code is wrong or out of date.")
    player.cancel_start_over()
