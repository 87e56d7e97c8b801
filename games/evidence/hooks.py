"""Queueing a game for the log, saving a move's device with it, and this feature's export."""

from typing import Annotated, TypedDict

from django.dispatch import receiver

from games.evidence import devices
from games.evidence.log import appending
from games.store import move_parts
from games.store.signals import game_ended
from games.store.snapshots import Snapshot
from players import exporting
from players.models import Token
from unoserver.database.clock import from_ms
from unoserver.reading import Json

move_parts.PARTS.append(devices.DEVICE_OF_A_MOVE)


@receiver(game_ended)
def queue_for_the_log(game: Snapshot, **_: object) -> None:
    if game.table.round:
        ending = (game.id, game.head.seq, game.receipt.head, from_ms(game.table.at))
        appending.waiting(*ending).save(force_insert=True)


class DeviceInGameJson(devices.DeviceOfMovesJson):
    game: str


class EvidenceExport(TypedDict):
    devices_of_moves: Annotated[list[DeviceInGameJson], "Those since signed out too."]


@exporting.part(EvidenceExport)
def export(device: Token) -> Json:
    changes = devices.all_changes_of(device.player_id)
    return {
        "devices_of_moves": ({"game": str(it.game_id), **devices.change_json(it)} for it in changes)
    }
