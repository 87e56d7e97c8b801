"""A request's body is declared once, by the engine's readers. Its schema is derived from them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from games.engine import reading
from games.engine.cards import FACES
from games.engine.custom_cards import CUSTOM_CARD_FIELDS, read_custom_card
from games.engine.reading import Json, Readers, read_object
from unoserver.rest.bodies import body_of
from unoserver.rest.fields import Scalar, Schema, component, one_of

CARD = Schema(type="string", description="Such as `red-7`, `blue-skip` or `wild-draw4`.")


@dataclass
class Shape:
    """A JSON object that a client sends. `notes` describe its fields, by name."""

    name: str
    fields: Readers
    required: tuple[str, ...] = ()
    about: str = ""
    notes: dict[str, str] = field(default_factory=dict)
    # Fields for which null is a value, and so may be answered too.
    nullable: tuple[str, ...] = ()

    def read(self, request: Request) -> Json:
        return self(body_of(request), "")

    def __call__(self, value: object, path: str) -> Json:
        """Read it as a field of another shape."""
        return read_object(value, path, self.fields, self.required)

    @cached_property
    def serializer(self) -> type[serializers.Serializer]:
        def fields() -> dict[str, Any]:
            return {
                name: _field(
                    read,
                    self.notes.get(name, ""),
                    required=name in self.required,
                    allow_null=name in self.nullable,
                )
                for name, read in self.fields.items()
            }

        return component(self.name, self.about, fields)


@dataclass
class ReadLater:
    """A field that is handed on unread, since how it is read depends on other fields."""

    shape: Shape

    def __call__(self, value: object, path: str) -> object:
        return value


NO_FIELDS = Shape("Nothing", {})
_CUSTOM_CARD = Shape(
    "CustomCard",
    CUSTOM_CARD_FIELDS,
    about="A wild with an `effect`, or under the `blanks` deck one more copy of the card in `as`.",
)


def _field(read: object, about: str, **options: Any) -> Any:
    if isinstance(read, reading.ListOf):
        options.update(help_text=about or None, max_length=read.most)
        return serializers.ListField(child=_field(read.read_item, ""), **options)
    shape = _CUSTOM_CARD if read is read_custom_card else getattr(read, "shape", read)
    if isinstance(shape, Shape):
        return shape.serializer(help_text=about or None, **options)
    return Scalar(_schema_of(read), about, **options)


def _schema_of(read: object) -> Json:
    match read:
        case reading.Integer(low, high):
            return {"type": "integer", "minimum": low, "maximum": high}
        case reading.Word(choices):
            return one_of(choices)
        case reading.Text(longest):
            return {"type": "string", "minLength": 1, "maxLength": longest}
        case reading.Hex(size):
            return {"type": "string", "pattern": f"^[0-9a-fA-F]{{{2 * size}}}$"}
        case reading.Digits(longest):
            return {"type": "string", "pattern": f"^[0-9]{{1,{longest}}}$"}
        case reading.read_flag:
            return {"type": "boolean"}
        case reading.read_card:
            return {**CARD, "x-extensible-enum": list(FACES)}
    raise TypeError(f"The schema cannot describe what {read} accepts.")
