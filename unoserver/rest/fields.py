"""The schema's smallest parts: a value that is neither an object nor a list."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from rest_framework import serializers


class Schema(dict[str, Any]):
    """A value's JSON Schema. It can be hashed, as whatever annotates a type must be."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(str(self))


class Scalar(serializers.Field):
    """A field that only describes a value. Something else reads or writes it."""

    def __init__(self, schema: dict[str, Any], about: str = "", **options: Any) -> None:
        self.schema = schema
        about = f"{about} {schema.get('description', '')}".strip()
        super().__init__(help_text=about or None, **options)


class _ScalarSchema(OpenApiSerializerFieldExtension):
    target_class = Scalar
    match_subclasses = True

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        return dict(self.target.schema)


def one_of(words: Iterable[str]) -> Schema:
    """Describe a word as a plain string: a generated enum would fail on one that is added later."""
    listed = list(dict.fromkeys(words))
    about = f"One of {', '.join(f'`{word}`' for word in listed)}."
    return Schema({"type": "string", "description": about, "x-extensible-enum": listed})


def component(name: str, about: str | None, fields: Any) -> type[serializers.Serializer]:
    """Make a named part of the schema. `fields` is called each time that they are needed."""
    members = {"__doc__": about or "", "get_fields": lambda self: fields()}
    return type(f"{name}Serializer", (serializers.Serializer,), members)
