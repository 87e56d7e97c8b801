"""An answer is declared once, as a `TypedDict`, and its place in the schema is derived from that.

`Annotated` adds to a field's type: text is its description, and a `Schema` or a serializer
stands for the whole field. A class `SeatJson` becomes the component `Seat`.
"""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Union, get_args, get_origin, is_typeddict

from rest_framework import serializers

from unoserver.rest.fields import Scalar, Schema, component, one_of

Time = Annotated[str, Schema(type="string", format="date-time")]

_SCALARS = {
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number", "format": "double"},
    str: {"type": "string"},
}


@cache
def serializer_of(answer: type) -> type[serializers.Serializer]:
    def fields() -> dict[str, Any]:
        return {name: _field(kind) for name, kind in answer.__annotations__.items()}

    return component(answer.__name__.removesuffix("Json"), answer.__doc__, fields)


def _field(kind: Any, about: str = "", like: Any = None, **options: Any) -> Any:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is NotRequired:
        return _field(inner[0], about, like, required=False)
    if origin is Annotated:
        notes = [it for it in inner[1:] if isinstance(it, str)]
        like = next((it for it in inner[1:] if not isinstance(it, str)), like)
        return _field(inner[0], " ".join([about, *notes]).strip(), like, **options)
    if origin in (Union, UnionType):
        (present,) = (it for it in inner if it is not NoneType)
        return _field(present, about, like, **options, allow_null=True)
    if isinstance(like, Schema):
        return Scalar(like, about, **options)
    if origin is Literal or kind in _SCALARS:
        return Scalar(one_of(inner) if origin else _SCALARS[kind], about, **options)

    options["help_text"] = about or None
    if like or is_typeddict(kind):
        return (like or serializer_of(kind))(**options)
    if origin is list:
        return serializers.ListField(child=_field(inner[0]), **options)
    if inner[1] is not Any:
        options["child"] = _field(inner[1])
    return serializers.DictField(**options)
