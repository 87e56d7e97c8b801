"""Text that survives being read aloud and typed on a phone: Crockford's base 32."""

import re
import secrets
import unicodedata

# It has no I, L, O or U.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD = str.maketrans("ILO", "110")


def random_text(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def as_meant(typed: str) -> str:
    """Undo the letter case, spacing, width and look-alike letters of a code as it was typed."""
    return re.sub("[^0-9A-Z]", "", unicodedata.normalize("NFKC", typed).upper()).translate(_MISREAD)
