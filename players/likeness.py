"""Whether two names could be taken for each other, by Unicode's confusables (UTS 39)."""

from functools import cache
from unicodedata import normalize

from players import usernames


def likeness(name: str) -> str:
    """Make the key that a name shares with all that look like it, in any letter case."""
    # A capital I looks like l, and is the same letter as i, so all three are one here.
    key = _skeleton(_skeleton(name).casefold()).casefold().replace("i", "l")
    # A dot above these is hidden by their own. The key is never empty.
    return key.replace("l\u0307", "l").replace("j\u0307", "j") or " "


def look_alike(one: str, other: str) -> bool:
    # Within plain ASCII only the very shapes count, so that Ian and Lan can both play.
    if one.isascii() and other.isascii():
        return _skeleton(one) == _skeleton(other)
    return likeness(one) == likeness(other)


def _skeleton(name: str) -> str:
    text = usernames.visible(name)
    # Twice, since a prototype of several characters may hold one that has its own.
    for _ in range(2):
        text = normalize("NFD", text).translate(_prototypes())
    return normalize("NFD", text)


@cache
def _prototypes() -> dict[int, str]:
    """Map each character to the one that stands for all of its shape."""
    # Its tables take a tenth of a second to load, which most processes never need to spend.
    from confusable_homoglyphs.confusables import confusables_data

    # The library lists each pair both ways, and wraps right-to-left text in direction marks.
    alike = {
        text.strip("\u200e"): [it["c"].strip("\u200e") for it in others]
        for text, others in confusables_data.items()
    }
    return {
        ord(text): other if len(other) > 1 or len(alike[other]) > 1 else min(text, other)
        for text, (other, *more) in alike.items()
        if len(text) == 1 and not more
    }
