"""How one of a game's options is declared. `rules.py` has the declarations."""

from dataclasses import field
from typing import Any

from unoserver.reading import Reader, Word


def option(
    default: object,
    read: Reader[object] | dict[str, str],
    title: str,
    about: str,
    *,
    house_rule: bool = False,
    added_later: bool = False,
) -> Any:
    """Declare an option. `read` is its reader, or for a choice, each word with its title.

    A new option is `added_later`, and its default must be "off". It is then neither stored nor
    hashed while it is off, since the hashes of stored games lack it.
    """
    metadata = {
        "read": Word(tuple(read)) if isinstance(read, dict) else read,
        "choice_titles": list(read.values()) if isinstance(read, dict) else None,
        "title": title,
        "about": about,
        "house_rule": house_rule,
        "added_later": added_later,
    }
    return field(default=default, metadata=metadata)
