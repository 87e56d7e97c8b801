"""The code that lets someone into a private game."""

import secrets

from games.store.access import is_kept_out
from games.store.models import Game
from games.store.snapshots import Snapshot, load
from players import base32
from players.models import Player
from unoserver.refusals import NotFound

_LENGTH = 12


def new() -> str:
    return base32.random_text(_LENGTH)


def as_stored(typed: str) -> str:
    return base32.as_meant(typed)


def same(typed: str, stored: str) -> bool:
    return secrets.compare_digest(as_stored(typed), stored)


def load_by_invite(code: str, player: Player) -> Snapshot:
    for game_id in Game.objects.filter(invite_code=as_stored(code)).values_list("pk", flat=True):
        game = load(game_id)
        if not is_kept_out(player, game):
            return game
    raise NotFound("There is no game with that invite code.")
