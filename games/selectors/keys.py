"""The key that signs receipts now, and those that did before."""

from functools import cache

from django.conf import settings

from games.audit.receipts import PublicKey, Signer
from games.models import PublishedKey

_signer_of = cache(Signer)


def signer() -> Signer:
    return _signer_of(settings.UNO_SIGNING_KEY)


def used_keys() -> list[PublicKey]:
    stored = PublishedKey.objects.order_by("-first_used_at").values_list("public_key", flat=True)
    return [PublicKey(key) for key in stored]


def published_keys() -> list[PublicKey]:
    """List every key, with the present one first even if it has signed nothing yet."""
    return list(dict.fromkeys([signer().public_key, *used_keys()]))
