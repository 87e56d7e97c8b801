"""Reading a request's body and headers."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from unoserver.rest.fields import Scalar, one_of

DEEPEST = 16
_KEY = re.compile(r"[ -~]{1,255}")


def parse_object(body: bytes) -> dict[str, Any]:
    try:
        # Given bytes, `loads` also takes a byte-order mark and UTF-16.
        value = json.loads(
            body if body.strip() else b"{}", object_pairs_hook=_without_repeats, parse_float=_number
        )
    except RecursionError:
        raise ValidationError("The JSON is nested too deeply.") from None
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise ValidationError(f"Malformed JSON: {error}.") from None
    except ValueError:
        raise ValidationError("A number has too many digits.") from None
    if not isinstance(value, dict):
        raise ValidationError("Must be a JSON object.")
    if _is_deeper(value, DEEPEST):
        raise ValidationError("The JSON is nested too deeply.")
    return value


def _number(text: str) -> float:
    """Read `2.0` as `2`, since some game engines' JSON has only floats."""
    return int(number) if (number := float(text)).is_integer() else number


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(item, levels - 1) for item in inner)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise ValidationError({name[:40]: ["Given more than once."]})
        fields[name] = value
    return fields


def body_of(request: Request) -> dict[str, Any]:
    """Read the body as a JSON object, whatever its `Content-Type`.

    `curl -d` calls its JSON a form. With no cookies in the API, reading it anyway is safe.
    """
    if "body_read" not in vars(request):
        vars(request)["body_read"] = parse_object(request.body)
    body: dict[str, Any] = vars(request)["body_read"]
    return body


def idempotency_key(request: Request) -> str | None:
    key = request.META.get("HTTP_IDEMPOTENCY_KEY", "").strip()
    if key and not _KEY.fullmatch(key):
        raise ValidationError({"Idempotency-Key": ["Must be 1 to 255 ASCII characters."]})
    return key or None


class Text(serializers.CharField):
    """DRF's own field takes a number for text."""

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            raise ValidationError("Must be text.")
        return super().to_internal_value(data)


class Flag(serializers.BooleanField):
    """DRF's own field takes words and numbers for true and false."""

    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            raise ValidationError("Must be true or false.")
        return data


class Keyword(Scalar):
    """One of a few words, in any letter case."""

    def __init__(self, words: Sequence[str], about: str = "", **options: Any) -> None:
        self._words = words
        super().__init__(one_of(words), about, **options)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str) or (word := data.strip().lower()) not in self._words:
            raise ValidationError(f"Must be one of: {', '.join(self._words)}.")
        return word

    def to_representation(self, value: str) -> str:
        return value


class Id(Text):
    def to_internal_value(self, data: Any) -> Any:
        try:
            return UUID(super().to_internal_value(data))
        except ValueError:
            raise ValidationError("Must be an id.") from None


class Body(serializers.Serializer):
    # It refuses unknown fields, and takes null as absent. A docstring would end up in the schema.

    @classmethod
    def read(cls, request: Request) -> Mapping[str, Any]:
        body = body_of(request)
        serializer = cls(data={name: value for name, value in body.items() if value is not None})
        if unknown := [name[:40] for name in body if name not in serializer.fields]:
            raise ValidationError({unknown[0]: ["Unknown field."]})
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)
