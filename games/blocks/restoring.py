"""After a restore: a block that was made since the backup holds again."""

from contextlib import suppress

from django.dispatch import receiver

from games.blocks import blocking
from games.blocks.models import Block
from players.models import Player
from unoserver.refusals import Refusal
from unoserver.restoring import Restoration, catching_up


@receiver(catching_up)
def block_again(restoration: Restoration, **_: object) -> None:
    if (old := restoration.old_rows(Block)) is None:
        return
    theirs, ours = (set(it.values_list("owner", "player")) for it in (old, Block.objects))
    count = 0
    for owner, blocked in theirs - ours:
        # Either account may be younger than the backup.
        with suppress(Player.DoesNotExist, Refusal):
            blocking.block(Player.objects.get(pk=owner), blocked)
            count += 1
    restoration.applied_again.append(f"Blocks: {count}.")
