"""The key of a request whose answer held a secret. The answer is not kept, only whose it was."""

import hmac
import json
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from players.models import Player, SignUp
from players.tokens import digest_of
from unoserver.database.locks import lock_text
from unoserver.rest.idempotency import AlreadyDone, KeyReused

REPEATS_FOR = timedelta(hours=1)


class SecretKey(NamedTuple):
    """A key that is stored as a hash, since whoever repeats it may get into the account."""

    text: str
    fingerprint: bytes

    @classmethod
    def of(cls, text: str, *request: object, player: Player | None = None) -> "SecretKey | None":
        """Make the key of a request. One that could be guessed, such as `1`, counts for nothing."""
        if len(text) < 20 or len(set(text)) < 8:
            return None
        # A key has no line break, so a player's keys collide with nobody else's.
        text = f"{player.id}\n{text}" if player else text
        # Keyed, or it would be a fast hash of the password.
        return cls(text, hmac.new(text.encode(), json.dumps(request).encode(), "sha256").digest())

    def keep(self, memo: Player) -> None:
        lock_text(f"key {digest_of(self.text).hex()}")
        if self._stored().exists():
            raise AlreadyDone
        # It may replace one that has expired.
        SignUp(
            key_digest=digest_of(self.text),
            fingerprint=self.fingerprint,
            player=memo,
            created_at=timezone.now(),
        ).save()

    def first_memo(self) -> Player | None:
        """Lock the player whom the first request was for."""
        whose = Player.objects.filter(pk__in=self._stored().values("player"))
        player = whose.select_for_update(no_key=True).first()
        # Read under the lock, since signing out ends a repeat.
        if (first := self._stored().first()) and bytes(first.fingerprint) != self.fingerprint:
            raise KeyReused
        return player if first else None

    def _stored(self) -> QuerySet[SignUp]:
        recent = SignUp.objects.filter(created_at__gte=timezone.now() - REPEATS_FOR)
        return recent.filter(key_digest=digest_of(self.text))
