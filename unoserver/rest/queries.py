"""Reading a query string."""

from functools import cache
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from unoserver.reading import Json, Reader


class Query(serializers.Serializer):
    """A query string, where an empty value is an absent one."""

    @classmethod
    def read(cls, request: Request) -> Json:
        given = {name: str(value).strip() for name, value in request.query_params.items()}
        return dict(cls._reader().run_validation({name: it for name, it in given.items() if it}))

    @classmethod
    @cache
    def _reader(cls) -> "Query":
        """Give the one instance that all requests use, as making one copies each of its fields."""
        return cls()


class Choice(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> str:
        if (word := str(data).lower()) not in self.choices:
            raise ValidationError(f"Must be one of: {', '.join(self.choices)}.")
        return word


class Words(serializers.CharField):
    """Choices with commas between them."""

    def __init__(self, choices: list[str], **options: Any) -> None:
        super().__init__(**options)
        self._choice = Choice(choices)

    def to_internal_value(self, data: Any) -> Any:
        return {self._choice.to_internal_value(word.strip()) for word in data.split(",")}


class Read(serializers.CharField):
    """A parameter that is read as a body's field would be."""

    def __init__(self, read: Reader[Any], **options: Any) -> None:
        super().__init__(**options)
        self._read = read

    def to_internal_value(self, data: Any) -> Any:
        return self._read(data, str(self.field_name))
