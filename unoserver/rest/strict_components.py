"""Deriving the strict schema's components from the declarations that `components.py` reads.

Here a `Strictly` wins over the rest of an annotation, and `Variants` become unions.
"""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Union, get_args, get_origin, is_typeddict

from unoserver.reading import (
    Json,
    ListOf,
    ReadLater,
    Refined,
    Schema,
    Shape,
    Strictly,
    Variants,
    Word,
)
from unoserver.rest.components import SCALARS, name_of


def reference(name: str) -> Schema:
    return Schema({"$ref": f"#/components/schemas/{name}"})


class Components:
    """Gathers a component for each object and union that it is asked to describe."""

    def __init__(self) -> None:
        self.schemas: dict[str, Json] = {}

    def describe(self, kind: Any, sent: bool = False) -> Json:
        """Give the JSON Schema of a type or a reader. In what is `sent`, null counts as absent."""
        match kind:
            case Shape(strictly=Variants() as variants) | (Variants() as variants):
                return self._union(variants)
            case Shape():
                return self._shape(kind, sent)
            case Refined(_, Word() as read) | Refined(read, _) | ReadLater(read):
                return self.describe(read, sent)
            case ListOf(read_item, most):
                return {"type": "array", "items": self.describe(read_item, sent), "maxItems": most}
            case Schema():
                return {name.removeprefix("x-extensible-"): it for name, it in kind.items()}
        if is_typeddict(kind):
            return self._object(name_of(kind), kind.__doc__, kind.__annotations__)
        if get_origin(kind):
            return self._generic(get_origin(kind), get_args(kind))
        return dict(SCALARS[kind]) if isinstance(kind, type) else self.describe(kind.schema)

    def _generic(self, origin: Any, inner: tuple[Any, ...]) -> Json:
        if origin is NotRequired:
            return self.describe(inner[0])
        if origin is Annotated:
            return self._annotated(*inner)
        if origin in (Union, UnionType):
            (present,) = (it for it in inner if it is not NoneType)
            return _or_null(self.describe(present))
        if origin is Literal:
            return {**SCALARS[type(inner[0])], "enum": list(inner)}
        if origin is list:
            return {"type": "array", "items": self.describe(inner[0])}
        values = True if inner[1] is Any else self.describe(inner[1])
        return {"type": "object", "additionalProperties": values}

    def _annotated(self, kind: Any, *added: Any) -> Json:
        likes = [it.kind for it in added if isinstance(it, Strictly)]
        likes += [it for it in added if not isinstance(it, str)]
        schema = self.describe(likes[0] if likes else kind)
        if likes and NoneType in get_args(kind):
            schema = _or_null(schema)
        return _noted(schema, *(it for it in added if isinstance(it, str)))

    def _shape(self, shape: Shape, sent: bool) -> Json:
        properties = {}
        for name, read in shape.fields.items():
            schema = _noted(self.describe(read, sent), shape.notes.get(name))
            may_be_null = name in shape.nullable or (sent and name not in shape.required)
            properties[name] = _or_null(schema) if may_be_null else schema
        return self._add(shape.name, shape.about, properties, list(shape.required))

    def _object(self, name: str, about: str | None, fields: Mapping[str, Any]) -> Json:
        if name in self.schemas:
            return reference(name)
        properties = {field: self.describe(kind) for field, kind in fields.items()}
        required = [field for field, kind in fields.items() if get_origin(kind) is not NotRequired]
        return self._add(name, about, properties, required)

    def _add(self, name: str, about: str | None, properties: Json, required: list[str]) -> Json:
        schema = {"properties": properties, "required": required, "additionalProperties": False}
        self.schemas.setdefault(name, _noted({"type": "object", **schema}, about))
        return reference(name)

    def _union(self, variants: Variants) -> Json:
        members = {
            word: self._object(
                word.title().replace("_", "") + variants.name,
                None,
                {**variants.common, "type": Schema(type="string", const=word), **own},
            )["$ref"]
            for word, own in variants.own.items()
        }
        self.schemas[variants.name] = {
            "description": variants.about,
            "oneOf": [{"$ref": it} for it in members.values()],
            "discriminator": {"propertyName": "type", "mapping": members},
        }
        return reference(variants.name)


def _or_null(schema: Json) -> Json:
    bare = {name: it for name, it in schema.items() if name != "description"}
    return _noted({"anyOf": [bare, {"type": "null"}]}, schema.get("description"))


def _noted(schema: Json, *notes: str | None) -> Json:
    about = " ".join(filter(None, [*notes, schema.get("description")]))
    return {**schema, "description": about} if about else schema
