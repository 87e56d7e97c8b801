"""A player's export holds all that is kept about them. Each feature adds its own part."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from players.models import Token

# It is given the device that asks. A list in its answer may be an iterator, which is streamed.
Part = TypeVar("Part", bound=Callable[[Token], Mapping[str, Any]])

_parts: list[tuple[type, Callable[[Token], Mapping[str, Any]]]] = []


def part(fields: type) -> Callable[[Part], Part]:
    """Register the function that gives the fields of a `TypedDict`."""

    def register(gather: Part) -> Part:
        _parts.append((fields, gather))
        return gather

    return register


def declared_fields() -> dict[str, Any]:
    return {name: it for fields, _ in _parts for name, it in fields.__annotations__.items()}


def export(device: Token) -> Iterator[tuple[str, object]]:
    """Give each field. A part is gathered only when its turn comes, so the answer begins early."""
    return (field for _, gather in _parts for field in gather(device).items())
