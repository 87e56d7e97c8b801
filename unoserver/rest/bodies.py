"""Reading a request's body as a JSON object."""

import json
from typing import Any
from uuid import UUID

from rest_framework.exceptions import ValidationError

from unoserver.reading import Schema, String
from unoserver.refusals import Invalid

DEEPEST = 16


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


class Id:
    schema = Schema(type="string")

    def __call__(self, value: object, path: str) -> UUID:
        try:
            return UUID(String()(value, path))
        except ValueError:
            raise Invalid(path, "Must be an id.") from None
