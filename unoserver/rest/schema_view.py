"""Serving the OpenAPI schema. Anyone may ask, and making it takes a while, so it is made once."""

from functools import cache
from typing import Any

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from unoserver.rest.queries import Query
from unoserver.rest.strict_schema import made_strict


class SchemaQuery(Query):
    strict = serializers.BooleanField(default=False)


@cache
def whole_schema() -> Any:
    return SchemaGenerator().get_schema(public=True)


@cache
def strict_schema() -> Any:
    return made_strict(whole_schema())


class SchemaView(SpectacularJSONAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return Response(strict_schema() if SchemaQuery.read(request)["strict"] else whole_schema())
