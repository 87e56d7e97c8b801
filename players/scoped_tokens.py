"""Tokens with a scope, which a player gives to a bot or an auditor."""

import hmac
from uuid import UUID, uuid4

from django.db import transaction

from players import accounts
from players.errors import LimitReached
from players.idempotency import SecretKey
from players.models import Token
from players.tokens import digest_of, new_secret

MOST_SCOPED = 20


@transaction.atomic
def issue(
    device: Token, key: SecretKey | None, scope: str, device_name: str = ""
) -> tuple[Token, str]:
    """Make a token and its secret. The same key gives the same token a new secret."""
    player, secret = accounts.lock_device(device), new_secret()
    # The id comes from the key, which is how a repeat finds the token that it made.
    token_id = UUID(bytes=_drawn_from(key.text)) if key else uuid4()
    others = player.tokens.exclude(scope="full").exclude(pk=token_id)
    # A refusal, unlike at sign-in: making way would let one token end all the others.
    if others.count() >= MOST_SCOPED:
        raise LimitReached(f"You have {MOST_SCOPED} tokens with a scope. Sign one out first.")
    facts = {"digest": digest_of(secret), "scope": scope, "device_name": device_name}
    token, _ = player.tokens.update_or_create(pk=token_id, defaults=facts)
    return token, secret


def _drawn_from(key: str) -> bytes:
    return hmac.digest(key.encode(), b"token id", "sha256")[:16]
