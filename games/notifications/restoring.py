"""After a restore: whoever has since stopped pushes or mail gets none."""

from django.dispatch import receiver

from games.notifications.models import MailSubscription, PushTarget
from players.models import Player, Token
from unoserver.restoring import Restoration, catching_up, copy_rows


@receiver(catching_up)
def follow_wishes(restoration: Restoration, **_: object) -> None:
    for model, owner, owners in (
        (PushTarget, "token", Token),
        (MailSubscription, "player", Player),
    ):
        if (old_owners := restoration.old_rows(owners)) is not None:
            ours, theirs = (
                set(it.values_list("pk", flat=True)) for it in (owners.objects, old_owners)
            )
            copy_rows(restoration.old_rows(model), owner, ours & theirs)
    restoration.applied_again.append("Every change to where pushes and mail go.")
