"""The keys of requests that have been carried out."""

from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

import orjson
from rest_framework.exceptions import AuthenticationFailed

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
    """The key is taken, so the request is a repeat. What it did a second time is not stored."""


def keep(key: Key, memo: object) -> None:
    """Store a key with its memo. Call it last in the request's transaction."""
    found = rows(sql.KEEP_KEY, **key._asdict(), memo=as_json(memo), lasts=KEYS_LAST)
    if not found:
        raise AuthenticationFailed("This account has been deleted.")
    if not found[0][0]:
        raise AlreadyDone


def memo_of(links: list[Link]) -> dict[str, int]:
    return {"seq": links[0].seq, "events": len(links)}


def with_move(key: Key | None, links: list[Link]) -> dict[str, object]:
    """Give `SAVE_MOVE` its key. That lasts for good, so its memo only points into the history."""
    memo = as_json(memo_of(links))
    return {**(key._asdict() if key else dict.fromkeys(Key._fields)), "memo": memo}


def first_memo(key: Key) -> Any:
    """Find the memo of the first request with this key, if one has been carried out."""
    first = IdempotencyKey.objects.filter(player=key.player, key=key.key).first()
    if first and bytes(first.fingerprint) != key.fingerprint:
        raise KeyReused
    return first and orjson.loads(first.memo)
