"""Declaring an operation in the OpenAPI schema, with every error that it can give."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal, is_typeddict

from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers

from unoserver.rest import ignored
from unoserver.rest.scopes import Scope
from unoserver.rest.typed_answers import serializer_of

PROBLEM_JSON = "application/problem+json"

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    str,
    OpenApiParameter.HEADER,
    description="A new random value, such as a UUID, for each thing that you mean to do. "
    "Sent again with the same request, it gets the first answer and changes nothing.",
)


class ProblemSerializer(serializers.Serializer):
    """An error (RFC 9457). With a 4xx, the request changed nothing."""

    title = serializers.CharField()
    status = serializers.IntegerField()
    code = serializers.CharField(help_text="Stable, for programs. More codes may be added.")
    detail = serializers.CharField(help_text="A sentence that a player could be shown.")
    seq = serializers.IntegerField(required=False, help_text="With `stale_state`: the current one.")
    until = serializers.DateTimeField(required=False, help_text="With `banned`: when it ends.")
    reason = serializers.CharField(
        required=False,
        help_text="With `banned`: why. With `not_found`, for a game that I was invited to or sat "
        "in: `started`, `cancelled` or `removed`.",
    )

    def get_fields(self) -> dict[str, Any]:
        # `errors` is also a property of every serializer, so it cannot be declared above.
        errors = serializers.DictField(
            child=serializers.ListField(child=serializers.CharField()),
            required=False,
            help_text="With `invalid_request`: causes by field, such as `rules.hand_size`.",
        )
        return {**super().get_fields(), "errors": errors}


def operation(
    name: str,
    summary: str,
    *,
    tag: str,
    answers: dict[Any, Any],
    body: Any = None,
    parameters: Sequence[Any] = (),
    refusals: dict[int, str] | None = None,
    signed_in: bool = True,
    scope: Scope = "full",
    lane: Literal["play", "general", "downloads"] = "general",
) -> Any:
    """Declare a view's method as an operation.

    `answers` gives a `TypedDict` or a serializer by status. `refusals` gives codes by status,
    besides those that any operation can give. `scope` is the weakest token that may use it.
    `lane` names the threads that run it.
    """
    codes = {400: "invalid_request", 429: "rate_limited", 503: "unavailable", **(refusals or {})}
    if signed_in:
        codes[401] = "not_authenticated"
        forbidden = [*codes.get(403, "").split(), *["not_allowed"] * (scope != "read"), "banned"]
        codes[403] = " ".join(dict.fromkeys(forbidden))
    if body or IDEMPOTENCY_KEY in parameters:
        codes[408], codes[413] = "request_timeout", "too_large"
    if IDEMPOTENCY_KEY in parameters:
        codes[422] = "idempotency_key_reused"
    shapes = {key: serializer_of(it) if is_typeddict(it) else it for key, it in answers.items()}

    def declare(method: Callable[..., Any]) -> Any:
        vars(method).update(scope=scope, lane=lane, query_names=ignored.query_names(parameters))
        return extend_schema(
            operation_id=name,
            summary=summary,
            tags=[tag],
            request=getattr(body, "serializer", body),
            parameters=list(parameters),
            responses={**shapes, **_problems(codes)},
            extensions={"x-scope": scope} if signed_in else None,
        )(method)

    return declare


def _problems(codes: dict[int, str]) -> dict[tuple[int, str], OpenApiResponse]:
    return {
        (status, PROBLEM_JSON): OpenApiResponse(
            ProblemSerializer, ", ".join(f"`{code}`" for code in codes[status].split())
        )
        for status in sorted(codes)
    }


def describe_strict_bodies(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """Add to the schema what holds for every body: null is absent, and no other field is taken.

    A shape that is also answered is left as it is, since answers may gain fields.
    """
    shapes = result["components"]["schemas"]
    operations = [it for path in result["paths"].values() for it in path.values()]

    def reached(start: object) -> set[str]:
        names = set(re.findall(r"#/components/schemas/(\w+)", str(start)))
        return names.union(*(reached(shapes[name]) for name in names))

    answered = reached([it["responses"] for it in operations])
    for name in reached([it.get("requestBody") for it in operations]) - answered:
        shape = shapes[name]
        shape["additionalProperties"] = False
        for field in shape.get("properties", {}).keys() - set(shape.get("required", ())):
            was = shape["properties"][field]
            shape["properties"][field] = {
                **({"allOf": [was]} if "$ref" in was else was),
                "nullable": True,
            }
    return result
