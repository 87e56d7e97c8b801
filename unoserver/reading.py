"""Reads untrusted JSON values, and names the field and the cause when one is wrong.

A *reader* is called with a value and its path. Its `schema` says what it takes, for OpenAPI. The
engine reads moves and rules with these, in a request and in a replay alike, so they need no Django.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, TypeVar

from unoserver.refusals import Invalid

T = TypeVar("T")
Json = dict[str, Any]
Reader = Callable[[object, str], T]

Readers = dict[str, Reader[Any]]

LARGEST = 2**31 - 1


class Schema(dict[str, Any]):
    """A value's JSON Schema. It can be hashed, as whatever annotates a type must be."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(str(self))


def one_of(words: Iterable[str]) -> Schema:
    """Describe a word as a plain string: a generated enum would fail on one that is added later."""
    listed = list(dict.fromkeys(words))
    about = f"One of {', '.join(f'`{word}`' for word in listed)}."
    return Schema({"type": "string", "description": about, "x-extensible-enum": listed})


@dataclass(frozen=True, eq=False)
class Strictly:
    """In an annotation, the narrower type that the strict schema gives a value, null apart."""

    kind: Any


@dataclass(frozen=True, eq=False)
class Variants:
    """Objects whose fields depend on their `type`: in the strict schema, a union.

    Fields are given by name, as in a `TypedDict`. `own` has them by `type`.
    """

    name: str
    about: str
    common: Mapping[str, Any]
    own: Mapping[Any, Mapping[str, Any]]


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

    @property
    def schema(self) -> Schema:
        return Schema(type="integer", minimum=self.low, maximum=self.high)


@dataclass(frozen=True)
class Word:
    """One of a few words, in any letter case."""

    choices: tuple[str, ...]

    def __call__(self, value: object, path: str) -> str:
        word = value.strip().lower() if isinstance(value, str) else None
        if word is None or word not in self.choices:
            raise Invalid(path, f"Must be one of: {', '.join(self.choices)}.")
        return word

    @property
    def schema(self) -> Schema:
        return one_of(self.choices)


@dataclass(frozen=True)
class Text:
    """A line of text."""

    longest: int

    def __call__(self, value: object, path: str) -> str:
        if not isinstance(value, str) or not 1 <= len(text := value.strip()) <= self.longest:
            raise Invalid(path, f"Must be text of 1 to {self.longest} characters.")
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
            raise Invalid(path, "Must not contain NUL, other control characters or surrogates.")
        return text

    @property
    def schema(self) -> Schema:
        return Schema(type="string", minLength=1, maxLength=self.longest)


@dataclass(frozen=True)
class Hex:
    size: int

    def __call__(self, value: object, path: str) -> str:
        digits = value.strip().lower() if isinstance(value, str) else ""
        if not re.fullmatch(f"[0-9a-f]{{{2 * self.size}}}", digits):
            raise Invalid(path, f"Must be {self.size} bytes, as {2 * self.size} hex digits.")
        return digits

    @property
    def schema(self) -> Schema:
        return Schema(type="string", pattern=f"^[0-9a-fA-F]{{{2 * self.size}}}$")


@dataclass(frozen=True)
class Digits:
    """A number that is sent as a string, as ids are."""

    longest: int

    def __call__(self, value: object, path: str) -> int:
        digits = value.strip() if isinstance(value, str) else ""
        if not re.fullmatch(f"[0-9]{{1,{self.longest}}}", digits):
            raise Invalid(path, f"Must be an id: a string of up to {self.longest} digits.")
        return int(digits)

    @property
    def schema(self) -> Schema:
        return Schema(type="string", pattern=f"^[0-9]{{1,{self.longest}}}$")


@dataclass(frozen=True)
class ListOf(Generic[T]):
    read_item: Reader[T]
    most: int

    def __call__(self, value: object, path: str) -> tuple[T, ...]:
        if not isinstance(value, list | tuple) or len(value) > self.most:
            raise Invalid(path, f"Must be a list of at most {self.most} items.")
        return tuple(self.read_item(item, f"{path}.{index}") for index, item in enumerate(value))


@dataclass(frozen=True)
class String:
    """Any text that can be stored, line breaks included. A password is not `trimmed`."""

    longest: int | None = None
    shortest: int = 1
    trimmed: bool = True

    def __call__(self, value: object, path: str) -> str:
        if not isinstance(value, str):
            raise Invalid(path, "Must be text.")
        text = value.strip() if self.trimmed else value
        if len(text) < self.shortest:
            too_short = f"Must have at least {self.shortest} characters."
            raise Invalid(path, too_short if text else "Must not be empty.")
        if self.longest and len(text) > self.longest:
            raise Invalid(path, f"Must have at most {self.longest} characters.")
        if re.search("[\x00\ud800-\udfff]", text):
            raise Invalid(path, "Must not contain NUL or surrogates.")
        return text

    @property
    def schema(self) -> Schema:
        bounds = {"maxLength": self.longest, "minLength": self.shortest > 1 and self.shortest}
        return Schema(type="string", **{name: it for name, it in bounds.items() if it})


class Flag:
    schema = Schema(type="boolean")

    def __call__(self, value: object, path: str) -> bool:
        if not isinstance(value, bool):
            raise Invalid(path, "Must be true or false.")
        return value


@dataclass(frozen=True)
class Shape:
    """A JSON object that a client sends. `notes` describe its fields, by name."""

    name: str
    fields: Readers
    required: tuple[str, ...] = ()
    about: str = ""
    notes: dict[str, str] = field(default_factory=dict)
    # Fields for which null is a value, and so may be answered too.
    nullable: tuple[str, ...] = ()
    # What stands for it in the strict schema.
    strictly: Variants | None = None

    def __call__(self, value: object, path: str = "") -> Json:
        return read_object(value, path, self.fields, self.required)

    def __hash__(self) -> int:
        return hash(self.name)


@dataclass(frozen=True)
class Refined(Generic[T]):
    """Reads with `first`, whose schema it shares, and hands the result and its path to `then`."""

    first: Reader[Any]
    then: Callable[[Any, str], T]

    def __call__(self, value: object, path: str) -> T:
        return self.then(self.first(value, path), path)


@dataclass(frozen=True)
class ReadLater:
    """A field that is handed on unread, since how it is read depends on other fields."""

    shape: Shape

    def __call__(self, value: object, path: str) -> object:
        return value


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


# A time in an answer.
Time = Annotated[str, Schema(type="string", format="date-time")]
