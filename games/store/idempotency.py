"""The idempotency keys of a player's requests."""

import hashlib
import json
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

import orjson
from rest_framework.exceptions import AuthenticationFailed, ValidationError

from games.audit.chain import Link
from games.store import sql
from games.store.models import IdempotencyKey
from players.authentication import player_of
from unoserver.database.prepared import as_json, rows
from unoserver.rest.idempotency import AlreadyDone, KeyReused, Repeats
from unoserver.rest.requests import Request

KEYS_LAST = timedelta(days=30)


class PlayerKey(NamedTuple):
    player: UUID
    key: str
    fingerprint: bytes

    @classmethod
    def of(cls, request: Request, text: str) -> "PlayerKey":
        return cls(player_of(request).id, text, _fingerprint(request))

    def keep(self, memo: object) -> None:
        found = rows(sql.KEEP_KEY, **self._asdict(), memo=as_json(memo), lasts=KEYS_LAST)
        if not found:
            raise AuthenticationFailed("This account has been deleted.")
        if not found[0][0]:
            raise AlreadyDone

    def first_memo(self) -> Any:
        first = IdempotencyKey.objects.filter(player=self.player, key=self.key).first()
        if first and bytes(first.fingerprint) != self.fingerprint:
            raise KeyReused
        return first and orjson.loads(first.memo)


# For a route's `repeats`: its answer is kept whole, and given again.
FIRST_ANSWER = Repeats(PlayerKey.of)


def memo_of(links: list[Link]) -> dict[str, int]:
    return {"seq": links[0].seq, "events": len(links)}


def with_move(key: PlayerKey | None, links: list[Link]) -> dict[str, object]:
    """Give `SAVE_MOVE` its key. That lasts for good, so its memo only points into the history."""
    memo = as_json(memo_of(links))
    return {**(key._asdict() if key else dict.fromkeys(PlayerKey._fields)), "memo": memo}


def _fingerprint(request: Request) -> bytes:
    """Hash what a request means. A client that builds it again may space or order it anew."""
    try:
        # Not orjson, whose spacing differs from that in the fingerprints that are stored.
        body = json.dumps(request.json, sort_keys=True).encode()
    except (ValidationError, RecursionError):
        body = request.body
    return hashlib.sha256(request.path_info.lower().encode() + b"\n" + body).digest()
