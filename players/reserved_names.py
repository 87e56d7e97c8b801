"""Names that nobody may take: the bots', the staff's, guests' and the operator's own list."""

from functools import cache

import regex
from django.conf import settings

from players import usernames
from players.likeness import likeness

# Refused as the whole name, with or without a number after it.
_WHOLE_NAMES = (
    *("easy", "medium", "hard", "easy bot", "medium bot", "hard bot"),
    *("mod", "official", "operator", "support", "system"),
)
# Refused as a word anywhere in a name.
_WORDS = ("admin", "administrator", "moderator", "staff")
_WORD = regex.compile(r"\p{N}+|(?:\p{Lu}\p{M}*)?[\p{Ll}\p{M}]+|(?:(?!\p{Lu}\p{Ll})[\p{L}\p{M}])+")


def is_reserved(name: str) -> bool:
    if likeness(name).startswith(likeness("guest-")):
        return True
    # Some capitals and their small letters have different shapes, so both are tried.
    return any(_spells_one(it) for it in {name, name.lower(), name.upper()})


def _spells_one(name: str) -> bool:
    words = _WORD.findall(usernames.visible(name))
    unnumbered = words[:-1] if words and words[-1].isdecimal() else words
    whole = {_key(it) for it in (*_WHOLE_NAMES, settings.UNO_APP_NAME)} - {""}
    if {_key("".join(words)), _key("".join(unnumbered))} & whole:
        return True
    # Neighboring words are joined up too, which finds "a.d.m.i.n" and "adm1n".
    keys = [likeness(word) for word in words]
    runs = ("".join(keys[start:end]) for end in range(len(keys) + 1) for start in range(end))
    exact, patterns = _refused((*_WORDS, *settings.UNO_REFUSED_WORDS))
    return any(run in exact or patterns.fullmatch(run) for run in runs)


@cache
def _refused(words: tuple[str, ...]) -> tuple[set[str], regex.Pattern[str]]:
    """Split a list into its plain words, and one pattern for those that have a `*`."""
    starred = [word.lower().split("*") for word in words if "*" in word and _key(word)]
    patterns = (".*".join(regex.escape(_key(part)) for part in parts) for parts in starred)
    return {_key(it.lower()) for it in words if "*" not in it}, regex.compile("|".join(patterns))


def _key(text: str) -> str:
    return "".join(map(likeness, _WORD.findall(text)))
