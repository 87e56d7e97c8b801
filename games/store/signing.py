"""The key that signs receipts now, and those that did before."""

from functools import cache
from uuid import UUID

from django.conf import settings

from games.audit.chain import Head
from games.audit.receipts import PublicKey, Receipt, Signer
from games.store.models import PublishedKey

_signer_of = cache(Signer)


def signer() -> Signer:
    return _signer_of(settings.UNO_SIGNING_KEY)


def used_keys() -> list[PublicKey]:
    stored = PublishedKey.objects.order_by("-first_used_at").values_list("public_key", flat=True)
    return [PublicKey(key) for key in stored]


def published_keys() -> list[PublicKey]:
    """List every key, with the present one first even if it has signed nothing yet."""
    return list(dict.fromkeys([signer().public_key, *used_keys()]))


def sign(game_id: UUID, head: Head, last_key_id: str | None) -> Receipt:
    """Sign a game's new head. `last_key_id` is the key that signed its last one."""
    receipt = signer().sign(str(game_id), head)
    if receipt.key_id != last_key_id:
        # Published with the receipt, so that no rotation can leave one that nobody can check.
        key = PublishedKey(key_id=receipt.key_id, public_key=signer().public_key.hex)
        PublishedKey.objects.bulk_create([key], ignore_conflicts=True)
    return receipt
