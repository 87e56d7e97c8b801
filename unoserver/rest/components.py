"""Deriving the schema's components from what routes declare: `Shape`s and `TypedDict`s.

In a `TypedDict`, `Annotated` adds to a field's type: text is its description, and a `Schema`, a
`Shape` or a `TypedDict` stands for the whole field. `SeatJson` becomes the component `Seat`.
"""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Union, get_args, get_origin, is_typeddict

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from rest_framework import serializers

from unoserver.reading import ListOf, ReadLater, Refined, Schema, Shape, Strictly, one_of

SCALARS = {
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number", "format": "double"},
    str: {"type": "string"},
}


class _Scalar(serializers.Field):
    """A field that only describes a value. Something else reads or writes it."""

    def __init__(self, schema: dict[str, Any], about: str = "", **options: Any) -> None:
        self.schema = schema
        about = f"{about} {schema.get('description', '')}".strip()
        super().__init__(help_text=about or None, **options)


class _ScalarSchema(OpenApiSerializerFieldExtension):
    target_class = _Scalar

    def map_serializer_field(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        return dict(self.target.schema)


def name_of(declared: type) -> str:
    return declared.__name__.removesuffix("Json")


@cache
def serializer_of(declared: Shape | type) -> type[serializers.Serializer]:
    """Make the serializer from which drf-spectacular describes a body or an answer."""

    def get_fields(self: object) -> dict[str, Any]:
        if not isinstance(declared, Shape):
            return {name: _answered(kind) for name, kind in declared.__annotations__.items()}
        return {
            name: _taken(
                read,
                declared.notes.get(name, ""),
                required=name in declared.required,
                allow_null=name in declared.nullable,
            )
            for name, read in declared.fields.items()
        }

    if isinstance(declared, Shape):
        name, about = declared.name, declared.about
    else:
        name, about = name_of(declared), declared.__doc__ or ""
    members = {"__doc__": about, "get_fields": get_fields}
    return type(f"{name}Serializer", (serializers.Serializer,), members)


def _taken(read: Any, about: str, **options: Any) -> Any:
    match read:
        case Refined(first, _) | ReadLater(first):
            return _taken(first, about, **options)
        case Shape():
            return serializer_of(read)(help_text=about or None, **options)
        case ListOf(read_item, most):
            options.update(help_text=about or None, max_length=most)
            return serializers.ListField(child=_taken(read_item, ""), **options)
    return _Scalar(read.schema, about, **options)


def _answered(kind: Any, about: str = "", like: Any = None, **options: Any) -> Any:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is NotRequired:
        return _answered(inner[0], about, like, required=False)
    if origin is Annotated:
        notes = [it for it in inner[1:] if isinstance(it, str)]
        like = next((it for it in inner[1:] if not isinstance(it, str | Strictly)), like)
        return _answered(inner[0], " ".join([about, *notes]).strip(), like, **options)
    if origin in (Union, UnionType):
        (present,) = (it for it in inner if it is not NoneType)
        return _answered(present, about, like, **options, allow_null=True)
    if isinstance(like, Schema):
        return _Scalar(like, about, **options)
    if origin is Literal or kind in SCALARS:
        return _Scalar(one_of(inner) if origin else SCALARS[kind], about, **options)

    options["help_text"] = about or None
    if like or is_typeddict(kind):
        return serializer_of(like or kind)(**options)
    if origin is list:
        return serializers.ListField(child=_answered(inner[0]), **options)
    if inner[1] is not Any:
        options["child"] = _answered(inner[1])
    return serializers.DictField(**options)
