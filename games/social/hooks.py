from typing import TypedDict

from django.dispatch import receiver

from games.blocks.blocking import player_blocked
from games.blocks.contacts import ContactJson, contact_json, listed_by
from games.social.friends import unfriend
from games.social.models import Friend
from players import exporting
from players.models import Player, Token


@receiver(player_blocked)
def unfriend_the_blocked(blocker: Player, blocked: Player, **_: object) -> None:
    unfriend(blocker, blocked.id)


class FriendsExport(TypedDict):
    friends: list[ContactJson]


@exporting.part(FriendsExport)
def export(device: Token) -> FriendsExport:
    return {"friends": [contact_json(it) for it in listed_by(Friend, device.player)]}
