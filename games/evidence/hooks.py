from django.dispatch import receiver

from games.evidence.log import appending
from games.store.signals import game_ended
from games.store.snapshots import Snapshot
from unoserver.database.clock import from_ms


@receiver(game_ended)
def queue_for_the_log(game: Snapshot, **_: object) -> None:
    if game.table.round:
        ended_at = from_ms(game.table.at)
        appending.waiting(game.id, game.head.seq, game.receipt.head, ended_at).save(
            force_insert=True
        )
