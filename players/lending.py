"""Tokens with a scope, which a player lends to a bot or an auditor."""

import hmac
from uuid import UUID, uuid4

from django.db import transaction

from players import services
from players.errors import LimitReached
from players.models import Token
from players.repeats import Repeat
from players.tokens import digest_of, new_secret

MOST_LENT = 20


@transaction.atomic
def lend(device: Token, key: str | None, scope: str, device_name: str = "") -> tuple[Token, str]:
    """Make a token and its secret. A repeat gives the same token a new secret."""
    repeat = Repeat(key, "lend", scope, device_name, of=device.player)
    # This refuses a key that was used for another request.
    repeat.earlier_player()
    player, secret = services.lock_device(device), new_secret()
    # The id comes from the key, which is how a repeat finds the token that it made.
    token_id = UUID(bytes=_drawn_from(repeat.key)) if repeat.key else uuid4()
    others = player.tokens.exclude(scope="full").exclude(pk=token_id)
    # A refusal, unlike at sign-in: making way would let one token end all the others.
    if others.count() >= MOST_LENT:
        raise LimitReached(f"You have {MOST_LENT} tokens with a scope. Sign one out first.")
    facts = {"digest": digest_of(secret), "scope": scope, "device_name": device_name}
    token, _ = player.tokens.update_or_create(pk=token_id, defaults=facts)
    repeat.keep(player)
    return token, secret


def _drawn_from(key: str) -> bytes:
    return hmac.digest(key.encode(), b"token id", "sha256")[:16]
