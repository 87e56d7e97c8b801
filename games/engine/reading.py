"""Reads untrusted JSON values, and names the field and the cause when one is wrong."""

import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from games.engine.cards import FACES, Card
from games.engine.errors import Invalid

T = TypeVar("T")
Json = dict[str, Any]
Reader = Callable[[object, str], T]

Readers = dict[str, Reader[Any]]

LARGEST = 2**31 - 1


def quoted(value: str) -> str:
    return repr(value if len(value) <= 40 else value[:40] + "…")


@dataclass(frozen=True)
class Integer:
    low: int = 0
    high: int = LARGEST

    def __call__(self, value: object, path: str) -> int:
        # Some game engines' JSON has only floats.
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not self.low <= value <= self.high:
            raise Invalid(path, f"Must be a whole number from {self.low} to {self.high}.")
        return value


@dataclass(frozen=True)
class Word:
    """One of a few words, in any letter case."""

    choices: tuple[str, ...]

    def __call__(self, value: object, path: str) -> str:
        word = value.strip().lower() if isinstance(value, str) else None
        if word is None or word not in self.choices:
            raise Invalid(path, f"Must be one of: {', '.join(self.choices)}.")
        return word


@dataclass(frozen=True)
class Text:
    longest: int

    def __call__(self, value: object, path: str) -> str:
        if not isinstance(value, str) or not 1 <= len(text := value.strip()) <= self.longest:
            raise Invalid(path, f"Must be text of 1 to {self.longest} characters.")
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
            raise Invalid(path, "Must not contain NUL, other control characters or surrogates.")
        return text


@dataclass(frozen=True)
class Hex:
    size: int

    def __call__(self, value: object, path: str) -> str:
        digits = value.strip().lower() if isinstance(value, str) else ""
        if not re.fullmatch(f"[0-9a-f]{{{2 * self.size}}}", digits):
            raise Invalid(path, f"Must be {self.size} bytes, as {2 * self.size} hex digits.")
        return digits


@dataclass(frozen=True)
class Digits:
    """A number that is sent as a string, as ids are."""

    longest: int

    def __call__(self, value: object, path: str) -> int:
        digits = value.strip() if isinstance(value, str) else ""
        if not re.fullmatch(f"[0-9]{{1,{self.longest}}}", digits):
            raise Invalid(path, f"Must be an id: a string of up to {self.longest} digits.")
        return int(digits)


@dataclass(frozen=True)
class ListOf(Generic[T]):
    read_item: Reader[T]
    most: int

    def __call__(self, value: object, path: str) -> tuple[T, ...]:
        if not isinstance(value, list | tuple) or len(value) > self.most:
            raise Invalid(path, f"Must be a list of at most {self.most} items.")
        return tuple(self.read_item(item, f"{path}.{index}") for index, item in enumerate(value))


def read_flag(value: object, path: str) -> bool:
    if not isinstance(value, bool):
        raise Invalid(path, "Must be true or false.")
    return value


def read_card(value: object, path: str) -> Card:
    if not isinstance(value, str):
        raise Invalid(path, "Must be a card, such as red-7.")
    if (card := value.strip().lower()) not in FACES:
        raise Invalid(path, f"{quoted(value)} is not a card. Cards look like red-7 or wild-draw4.")
    return card


def read_object(value: object, path: str, readers: Readers, required: Collection[str] = ()) -> Json:
    """Read the fields that were given. Null counts as absent, as generated clients send it so."""
    if not isinstance(value, dict):
        raise Invalid(path or "body", "Must be a JSON object.")
    prefix = f"{path}." if path else ""
    for name in value:
        if name not in readers:
            known = f" Known fields: {', '.join(readers)}." if readers else ""
            raise Invalid(prefix + quoted(name)[1:-1], f"Unknown field.{known}")
    for name in required:
        if value.get(name) is None:
            raise Invalid(prefix + name, "This field is required.")
    return {
        name: readers[name](given, prefix + name)
        for name, given in value.items()
        if given is not None
    }
