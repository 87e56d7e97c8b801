"""Repeating a request whose answer held a secret. The answer is not kept, only whose it was."""

import hmac
import json
from datetime import timedelta

from django.utils import timezone

from players.errors import KeyReused
from players.models import Player, SignUp
from players.tokens import digest_of
from unoserver.database.locks import lock_text

REPEATS_FOR = timedelta(hours=1)


class Repeat:
    """One request under its Idempotency-Key. Use it in the request's transaction."""

    def __init__(self, key: str | None, *request: object, of: Player | None = None) -> None:
        # Whoever repeats the key may get the account, so one like "1" must count for nothing.
        unguessable = key and len(key) >= 20 and len(set(key)) >= 8
        # A key has no line break, so a player's keys collide with nobody else's.
        self.key = (f"{of.id}\n{key}" if of else key) if unguessable else None
        self._request = json.dumps(request).encode()

    def earlier_player(self) -> Player | None:
        """Say whom this request was carried out for, if it was. Wait, if it is under way."""
        if not self.key:
            return None
        lock_text(f"key {digest_of(self.key).hex()}")
        recent = SignUp.objects.filter(created_at__gte=timezone.now() - REPEATS_FOR)
        first = recent.filter(key_digest=digest_of(self.key)).select_related("player").first()
        if first is None:
            return None
        if bytes(first.fingerprint) != self._fingerprint(self.key):
            raise KeyReused
        return first.player

    def keep(self, player: Player) -> None:
        if self.key:
            # It may replace one that has expired.
            SignUp(
                key_digest=digest_of(self.key),
                fingerprint=self._fingerprint(self.key),
                player=player,
                created_at=timezone.now(),
            ).save()

    def _fingerprint(self, key: str) -> bytes:
        # Keyed, or it would be a fast hash of the password.
        return hmac.digest(key.encode(), self._request, "sha256")
