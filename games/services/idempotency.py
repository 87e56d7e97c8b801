"""The keys of requests that have been carried out."""

from datetime import timedelta
from typing import Any, NamedTuple

import orjson

from games.models import IdempotencyKey
from players.errors import KeyReused
from players.models import Player
from unoserver.database import sql
from unoserver.database.prepared import as_json, rows

KEYS_LAST = timedelta(days=30)


class Key(NamedTuple):
    player: Player
    key: str
    fingerprint: bytes


class AlreadyDone(Exception):
    """Raised inside the transaction, so that what was done a second time is rolled back."""


def keep(key: Key, memo: object, for_good: bool) -> None:
    """Call it last in the request's transaction."""
    given = {**key._asdict(), "player": key.player.id}
    if not rows(sql.KEEP_KEY, **given, memo=as_json(memo), lasts=None if for_good else KEYS_LAST):
        raise AlreadyDone


def first_memo(key: Key) -> Any:
    """None if no request with this key has been carried out."""
    first = IdempotencyKey.objects.filter(player=key.player, key=key.key).first()
    if first and bytes(first.fingerprint) != key.fingerprint:
        raise KeyReused
    return first and orjson.loads(first.memo)
