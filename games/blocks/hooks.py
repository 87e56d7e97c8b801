from typing import TypedDict

from games.blocks.contacts import ContactJson, contact_json, listed_by
from games.blocks.models import Block
from players import exporting
from players.models import Token


class BlocksExport(TypedDict):
    blocks: list[ContactJson]


@exporting.part(BlocksExport)
def export(device: Token) -> BlocksExport:
    """Give the player's own blocks. Those of others are theirs, and are never announced."""
    return {"blocks": [contact_json(it) for it in listed_by(Block, device.player)]}
