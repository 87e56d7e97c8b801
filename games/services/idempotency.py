"""The keys of requests that have been carried out."""

from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

import orjson

from games.audit.chain import Link
from games.models import IdempotencyKey, sql
from players.errors import KeyReused
from unoserver.database.prepared import as_json, rows

KEYS_LAST = timedelta(days=30)


class Key(NamedTuple):
    player: UUID
    key: str
    fingerprint: bytes


class AlreadyDone(Exception):
    """Raised inside the transaction, so that what was done a second time is rolled back."""


def keep(key: Key, memo: object) -> None:
    """Call it last in the request's transaction."""
    if not rows(sql.KEEP_KEY, **key._asdict(), memo=as_json(memo), lasts=KEYS_LAST):
        raise AlreadyDone


def with_move(key: Key | None, links: list[Link]) -> dict[str, object]:
    """For `SAVE_MOVE`. A move's key lasts for good, so its memo only points into the history."""
    memo = as_json({"seq": links[0].seq, "events": len(links)})
    return {**(key._asdict() if key else dict.fromkeys(Key._fields)), "memo": memo, "lasts": None}


def first_memo(key: Key) -> Any:
    """None if no request with this key has been carried out."""
    first = IdempotencyKey.objects.filter(player=key.player, key=key.key).first()
    if first and bytes(first.fingerprint) != key.fingerprint:
        raise KeyReused
    return first and orjson.loads(first.memo)
