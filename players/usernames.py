"""A name may be any visible text. Names that differ only in case or spacing are the same."""

import secrets
import unicodedata

import regex

from unoserver.refusals import Invalid

LONGEST = 64

# Characters that take no ink themselves, in the places where they shape what stands beside them.
_SHAPING = regex.compile(
    r"""
      (?<=[\p{Joining_Type=D}\p{Joining_Type=R}]\p{M}*|\p{ccc=Virama})[\u200c\u200d]
    | \u200d(?=\p{ccc=Virama})
    | (?<=\p{Emoji})[\ufe0e\ufe0f]
    | (?<=\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?)\u200d(?=\p{Extended_Pictographic})
    | (?<=\U0001f3f4)[\U000e0061-\U000e007a]{4,6}\U000e007f  # The flags of Wales and its like.
    | (?<=\p{Ideographic})\p{Variation_Selector}
    | (?<=\p{Script=Mongolian})(?<=\p{L})[\u180b-\u180f]
    """,
    regex.VERBOSE,
)
_CONTROL = regex.compile(r"[\p{Cc}\p{Cf}\p{Cs}]")
# The last are blanks that Unicode files as symbols or letters: of Braille, music and hieroglyphs.
_UNSEEN = regex.compile(
    r"[\p{Default_Ignorable_Code_Point}\p{C}\u2800\ufffc\U00016fe4\U0001d159\U00013441\U00013442]"
)
# A mark with nothing to stand on, one printed over itself, or a pile that covers other lines.
_STRAY_MARKS = regex.compile(r"(?:^|\ )\p{M}|(\p{Mn})\1|\p{Mn}{6}")


def cleaned(typed: str, path: str = "username") -> str:
    """Tidy a name as it was typed. Every stored name passes."""
    name = " ".join(unicodedata.normalize("NFKC", typed).removeprefix("\ufeff").split())
    if not 1 <= len(name) <= LONGEST:
        raise Invalid(path, f"Must have 1 to {LONGEST} characters.")
    if _CONTROL.search(_SHAPING.sub("", name)):
        raise Invalid(path, "Must not contain NUL, other control characters or invisible ones.")
    return name


def is_all_visible(name: str) -> bool:
    inked = _SHAPING.sub("", name)
    return not _UNSEEN.search(inked) and not _STRAY_MARKS.search(inked)


def visible(name: str) -> str:
    """Leave out whatever takes no ink, be it in its place or not."""
    return " ".join(_UNSEEN.sub("", name).split())


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name.casefold())


def for_a_guest() -> str:
    return f"guest-{secrets.token_hex(6)}"


def marked(name: str, bot: bool) -> str:
    """Give a name as it is shown in plain text, where no field can say that it is a bot's."""
    return f"{name} (bot)" if bot else name
